-- CreateTable
CREATE TABLE "Append" (
    "runId" TEXT NOT NULL,
    "seq" INTEGER NOT NULL,
    "mark" INTEGER NOT NULL,
    "events" TEXT NOT NULL,

    PRIMARY KEY ("runId", "seq")
);

-- CreateTable
CREATE TABLE "Shared" (
    "hash" TEXT NOT NULL PRIMARY KEY,
    "value" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "SharedUse" (
    "runId" TEXT NOT NULL,
    "hash" TEXT NOT NULL,

    PRIMARY KEY ("runId", "hash"),
    CONSTRAINT "SharedUse_hash_fkey" FOREIGN KEY ("hash") REFERENCES "Shared" ("hash") ON DELETE NO ACTION ON UPDATE NO ACTION
);

-- CreateTable
CREATE TABLE "Run" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "status" TEXT NOT NULL,
    "treeId" TEXT,
    "inEval" BOOLEAN NOT NULL DEFAULT false,
    "startedAt" BIGINT NOT NULL,
    "endedAt" BIGINT,
    "wakeAt" BIGINT,
    "terms" TEXT NOT NULL,
    "summary" TEXT NOT NULL,
    "output" TEXT
);

-- CreateTable
CREATE TABLE "RunTerm" (
    "term" TEXT NOT NULL,
    "runId" TEXT NOT NULL,

    PRIMARY KEY ("term", "runId")
);

-- CreateTable
CREATE TABLE "Claim" (
    "key" TEXT NOT NULL PRIMARY KEY,
    "request" TEXT NOT NULL,
    "runId" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "OwedWake" (
    "runId" TEXT NOT NULL,
    "seq" INTEGER NOT NULL,
    "since" BIGINT NOT NULL,

    PRIMARY KEY ("runId", "seq")
);

-- CreateTable
CREATE TABLE "Escalation" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "runId" TEXT NOT NULL,
    "openedAt" BIGINT NOT NULL,
    "open" BOOLEAN NOT NULL,
    "decidedAt" BIGINT,
    "notifyAt" BIGINT,
    "notifyFailures" INTEGER NOT NULL DEFAULT 0,
    "escalation" TEXT NOT NULL,
    "closing" TEXT,
    CONSTRAINT "Escalation_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Tally" (
    "step" INTEGER NOT NULL,
    "depth" INTEGER NOT NULL,
    "start" BIGINT NOT NULL,
    "tree" TEXT NOT NULL,
    "agent" TEXT NOT NULL,
    "count" INTEGER NOT NULL,
    "succeeded" INTEGER NOT NULL,
    "failed" INTEGER NOT NULL,
    "troubled" INTEGER NOT NULL,
    "restarts" INTEGER NOT NULL,
    "escalations" INTEGER NOT NULL,
    "cost" REAL NOT NULL,
    "unpriced" INTEGER NOT NULL,
    "time" REAL NOT NULL,

    PRIMARY KEY ("step", "depth", "start", "tree", "agent")
);

-- CreateTable
CREATE TABLE "TalliedTree" (
    "tree" TEXT NOT NULL PRIMARY KEY,
    "name" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "Tree" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "revision" INTEGER NOT NULL,
    "savedAt" BIGINT NOT NULL,
    "facts" TEXT NOT NULL,
    "archived" BOOLEAN NOT NULL DEFAULT false
);

-- CreateTable
CREATE TABLE "Revision" (
    "treeId" TEXT NOT NULL,
    "revision" INTEGER NOT NULL,
    "savedAt" BIGINT NOT NULL,
    "savedBy" TEXT NOT NULL,
    "yaml" TEXT NOT NULL,

    PRIMARY KEY ("treeId", "revision"),
    CONSTRAINT "Revision_treeId_fkey" FOREIGN KEY ("treeId") REFERENCES "Tree" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "EvalCase" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "treeId" TEXT NOT NULL,
    "value" TEXT NOT NULL,
    CONSTRAINT "EvalCase_treeId_fkey" FOREIGN KEY ("treeId") REFERENCES "Tree" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Eval" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "treeId" TEXT,
    "startedAt" BIGINT NOT NULL,
    "running" BOOLEAN NOT NULL,
    "turn" INTEGER NOT NULL DEFAULT 0,
    "summary" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "EvalPlan" (
    "evalId" TEXT NOT NULL PRIMARY KEY,
    "value" TEXT NOT NULL,
    CONSTRAINT "EvalPlan_evalId_fkey" FOREIGN KEY ("evalId") REFERENCES "Eval" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "EvalResult" (
    "evalId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "runId" TEXT NOT NULL,
    "value" TEXT NOT NULL,

    PRIMARY KEY ("evalId", "number", "runId")
);

-- CreateTable
CREATE TABLE "Setting" (
    "key" TEXT NOT NULL PRIMARY KEY,
    "value" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "User" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "name" TEXT NOT NULL,
    "likeness" TEXT NOT NULL,
    "email" TEXT NOT NULL,
    "emailVerified" BOOLEAN NOT NULL DEFAULT false,
    "role" TEXT,
    "lastAddress" TEXT,
    "createdAt" DATETIME NOT NULL,
    "updatedAt" DATETIME NOT NULL
);

-- CreateTable
CREATE TABLE "Session" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "token" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "expiresAt" DATETIME NOT NULL,
    "ipAddress" TEXT,
    "userAgent" TEXT,
    "createdAt" DATETIME NOT NULL,
    "updatedAt" DATETIME NOT NULL,
    CONSTRAINT "Session_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Account" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "accountId" TEXT NOT NULL,
    "providerId" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "password" TEXT NOT NULL,
    "createdAt" DATETIME NOT NULL,
    "updatedAt" DATETIME NOT NULL,
    CONSTRAINT "Account_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "EndedSession" (
    "id" TEXT NOT NULL PRIMARY KEY
);

-- CreateTable
CREATE TABLE "Link" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "digest" TEXT NOT NULL,
    "role" TEXT,
    "personId" TEXT,
    "note" TEXT NOT NULL,
    "makerId" TEXT NOT NULL,
    "maker" TEXT NOT NULL,
    "expiresAt" BIGINT NOT NULL
);

-- CreateTable
CREATE TABLE "ApiToken" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "digest" TEXT NOT NULL,
    "personId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "role" TEXT NOT NULL,
    "createdAt" BIGINT NOT NULL,
    "usedAt" BIGINT
);

-- CreateTable
CREATE TABLE "Activity" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "at" BIGINT NOT NULL,
    "by" TEXT NOT NULL,
    "deed" TEXT NOT NULL
);

-- CreateIndex
CREATE INDEX "SharedUse_hash_idx" ON "SharedUse"("hash");

-- CreateIndex
CREATE INDEX "Run_startedAt_id_idx" ON "Run"("startedAt", "id");

-- CreateIndex
CREATE INDEX "Run_status_startedAt_id_idx" ON "Run"("status", "startedAt", "id");

-- CreateIndex
CREATE INDEX "Run_treeId_startedAt_id_idx" ON "Run"("treeId", "startedAt", "id");

-- CreateIndex
CREATE INDEX "Run_treeId_status_startedAt_id_idx" ON "Run"("treeId", "status", "startedAt", "id");

-- CreateIndex
CREATE INDEX "Run_wakeAt_idx" ON "Run"("wakeAt");

-- CreateIndex
CREATE UNIQUE INDEX "Claim_runId_key" ON "Claim"("runId");

-- CreateIndex
CREATE INDEX "Escalation_open_openedAt_id_idx" ON "Escalation"("open", "openedAt", "id");

-- CreateIndex
CREATE INDEX "Escalation_runId_open_openedAt_id_idx" ON "Escalation"("runId", "open", "openedAt", "id");

-- CreateIndex
CREATE INDEX "Escalation_decidedAt_id_idx" ON "Escalation"("decidedAt", "id");

-- CreateIndex
CREATE INDEX "Escalation_notifyAt_idx" ON "Escalation"("notifyAt");

-- CreateIndex
CREATE INDEX "EvalCase_treeId_id_idx" ON "EvalCase"("treeId", "id");

-- CreateIndex
CREATE INDEX "Eval_startedAt_id_idx" ON "Eval"("startedAt", "id");

-- CreateIndex
CREATE INDEX "Eval_treeId_startedAt_id_idx" ON "Eval"("treeId", "startedAt", "id");

-- CreateIndex
CREATE UNIQUE INDEX "User_likeness_key" ON "User"("likeness");

-- CreateIndex
CREATE UNIQUE INDEX "User_email_key" ON "User"("email");

-- CreateIndex
CREATE UNIQUE INDEX "Session_token_key" ON "Session"("token");

-- CreateIndex
CREATE INDEX "Session_userId_idx" ON "Session"("userId");

-- CreateIndex
CREATE UNIQUE INDEX "Account_userId_key" ON "Account"("userId");

-- CreateIndex
CREATE UNIQUE INDEX "Link_digest_key" ON "Link"("digest");

-- CreateIndex
CREATE UNIQUE INDEX "ApiToken_digest_key" ON "ApiToken"("digest");

-- CreateIndex
CREATE UNIQUE INDEX "ApiToken_personId_name_key" ON "ApiToken"("personId", "name");

-- CreateIndex
CREATE INDEX "Activity_at_id_idx" ON "Activity"("at", "id");
