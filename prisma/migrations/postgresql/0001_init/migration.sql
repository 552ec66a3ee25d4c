-- CreateTable
CREATE TABLE "Append" (
    "runId" TEXT COLLATE "C" NOT NULL,
    "seq" INTEGER NOT NULL,
    "mark" INTEGER NOT NULL,
    "events" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "Append_pkey" PRIMARY KEY ("runId","seq")
);

-- CreateTable
CREATE TABLE "Shared" (
    "hash" TEXT COLLATE "C" NOT NULL,
    "value" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "Shared_pkey" PRIMARY KEY ("hash")
);

-- CreateTable
CREATE TABLE "SharedUse" (
    "runId" TEXT COLLATE "C" NOT NULL,
    "hash" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "SharedUse_pkey" PRIMARY KEY ("runId","hash")
);

-- CreateTable
CREATE TABLE "Run" (
    "id" TEXT COLLATE "C" NOT NULL,
    "status" TEXT COLLATE "C" NOT NULL,
    "treeId" TEXT COLLATE "C",
    "inEval" BOOLEAN NOT NULL DEFAULT false,
    "startedAt" BIGINT NOT NULL,
    "endedAt" BIGINT,
    "wakeAt" BIGINT,
    "terms" TEXT COLLATE "C" NOT NULL,
    "summary" TEXT COLLATE "C" NOT NULL,
    "output" TEXT COLLATE "C",

    CONSTRAINT "Run_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "RunTerm" (
    "term" TEXT COLLATE "C" NOT NULL,
    "runId" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "RunTerm_pkey" PRIMARY KEY ("term","runId")
);

-- CreateTable
CREATE TABLE "Claim" (
    "key" TEXT COLLATE "C" NOT NULL,
    "request" TEXT COLLATE "C" NOT NULL,
    "runId" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "Claim_pkey" PRIMARY KEY ("key")
);

-- CreateTable
CREATE TABLE "OwedWake" (
    "runId" TEXT COLLATE "C" NOT NULL,
    "seq" INTEGER NOT NULL,
    "since" BIGINT NOT NULL,

    CONSTRAINT "OwedWake_pkey" PRIMARY KEY ("runId","seq")
);

-- CreateTable
CREATE TABLE "Escalation" (
    "id" TEXT COLLATE "C" NOT NULL,
    "runId" TEXT COLLATE "C" NOT NULL,
    "openedAt" BIGINT NOT NULL,
    "open" BOOLEAN NOT NULL,
    "decidedAt" BIGINT,
    "notifyAt" BIGINT,
    "notifyFailures" INTEGER NOT NULL DEFAULT 0,
    "escalation" TEXT COLLATE "C" NOT NULL,
    "closing" TEXT COLLATE "C",

    CONSTRAINT "Escalation_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Tally" (
    "step" INTEGER NOT NULL,
    "depth" INTEGER NOT NULL,
    "start" BIGINT NOT NULL,
    "tree" TEXT COLLATE "C" NOT NULL,
    "agent" TEXT COLLATE "C" NOT NULL,
    "count" INTEGER NOT NULL,
    "succeeded" INTEGER NOT NULL,
    "failed" INTEGER NOT NULL,
    "troubled" INTEGER NOT NULL,
    "restarts" INTEGER NOT NULL,
    "escalations" INTEGER NOT NULL,
    "cost" DOUBLE PRECISION NOT NULL,
    "unpriced" INTEGER NOT NULL,
    "time" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "Tally_pkey" PRIMARY KEY ("step","depth","start","tree","agent")
);

-- CreateTable
CREATE TABLE "TalliedTree" (
    "tree" TEXT COLLATE "C" NOT NULL,
    "name" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "TalliedTree_pkey" PRIMARY KEY ("tree")
);

-- CreateTable
CREATE TABLE "Tree" (
    "id" TEXT COLLATE "C" NOT NULL,
    "revision" INTEGER NOT NULL,
    "savedAt" BIGINT NOT NULL,
    "facts" TEXT COLLATE "C" NOT NULL,
    "archived" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "Tree_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Revision" (
    "treeId" TEXT COLLATE "C" NOT NULL,
    "revision" INTEGER NOT NULL,
    "savedAt" BIGINT NOT NULL,
    "savedBy" TEXT COLLATE "C" NOT NULL,
    "yaml" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "Revision_pkey" PRIMARY KEY ("treeId","revision")
);

-- CreateTable
CREATE TABLE "EvalCase" (
    "id" SERIAL NOT NULL,
    "treeId" TEXT COLLATE "C" NOT NULL,
    "value" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "EvalCase_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Eval" (
    "id" TEXT COLLATE "C" NOT NULL,
    "treeId" TEXT COLLATE "C",
    "startedAt" BIGINT NOT NULL,
    "running" BOOLEAN NOT NULL,
    "turn" INTEGER NOT NULL DEFAULT 0,
    "summary" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "Eval_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "EvalPlan" (
    "evalId" TEXT COLLATE "C" NOT NULL,
    "value" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "EvalPlan_pkey" PRIMARY KEY ("evalId")
);

-- CreateTable
CREATE TABLE "EvalResult" (
    "evalId" TEXT COLLATE "C" NOT NULL,
    "number" INTEGER NOT NULL,
    "runId" TEXT COLLATE "C" NOT NULL,
    "value" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "EvalResult_pkey" PRIMARY KEY ("evalId","number","runId")
);

-- CreateTable
CREATE TABLE "Setting" (
    "key" TEXT COLLATE "C" NOT NULL,
    "value" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "Setting_pkey" PRIMARY KEY ("key")
);

-- CreateTable
CREATE TABLE "User" (
    "id" TEXT COLLATE "C" NOT NULL,
    "name" TEXT COLLATE "C" NOT NULL,
    "likeness" TEXT COLLATE "C" NOT NULL,
    "email" TEXT COLLATE "C" NOT NULL,
    "emailVerified" BOOLEAN NOT NULL DEFAULT false,
    "role" TEXT COLLATE "C",
    "lastAddress" TEXT COLLATE "C",
    "createdAt" TIMESTAMP(3) NOT NULL,
    "updatedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "User_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Session" (
    "id" TEXT COLLATE "C" NOT NULL,
    "token" TEXT COLLATE "C" NOT NULL,
    "userId" TEXT COLLATE "C" NOT NULL,
    "expiresAt" TIMESTAMP(3) NOT NULL,
    "ipAddress" TEXT COLLATE "C",
    "userAgent" TEXT COLLATE "C",
    "createdAt" TIMESTAMP(3) NOT NULL,
    "updatedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Session_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Account" (
    "id" TEXT COLLATE "C" NOT NULL,
    "accountId" TEXT COLLATE "C" NOT NULL,
    "providerId" TEXT COLLATE "C" NOT NULL,
    "userId" TEXT COLLATE "C" NOT NULL,
    "password" TEXT COLLATE "C" NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL,
    "updatedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Account_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "EndedSession" (
    "id" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "EndedSession_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Link" (
    "id" TEXT COLLATE "C" NOT NULL,
    "digest" TEXT COLLATE "C" NOT NULL,
    "role" TEXT COLLATE "C",
    "personId" TEXT COLLATE "C",
    "note" TEXT COLLATE "C" NOT NULL,
    "makerId" TEXT COLLATE "C" NOT NULL,
    "maker" TEXT COLLATE "C" NOT NULL,
    "expiresAt" BIGINT NOT NULL,

    CONSTRAINT "Link_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ApiToken" (
    "id" TEXT COLLATE "C" NOT NULL,
    "digest" TEXT COLLATE "C" NOT NULL,
    "personId" TEXT COLLATE "C" NOT NULL,
    "name" TEXT COLLATE "C" NOT NULL,
    "role" TEXT COLLATE "C" NOT NULL,
    "createdAt" BIGINT NOT NULL,
    "usedAt" BIGINT,

    CONSTRAINT "ApiToken_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Activity" (
    "id" TEXT COLLATE "C" NOT NULL,
    "at" BIGINT NOT NULL,
    "by" TEXT COLLATE "C" NOT NULL,
    "deed" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "Activity_pkey" PRIMARY KEY ("id")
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

-- AddForeignKey
ALTER TABLE "SharedUse" ADD CONSTRAINT "SharedUse_hash_fkey" FOREIGN KEY ("hash") REFERENCES "Shared"("hash") ON DELETE NO ACTION ON UPDATE NO ACTION;

-- AddForeignKey
ALTER TABLE "Escalation" ADD CONSTRAINT "Escalation_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Revision" ADD CONSTRAINT "Revision_treeId_fkey" FOREIGN KEY ("treeId") REFERENCES "Tree"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "EvalCase" ADD CONSTRAINT "EvalCase_treeId_fkey" FOREIGN KEY ("treeId") REFERENCES "Tree"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "EvalPlan" ADD CONSTRAINT "EvalPlan_evalId_fkey" FOREIGN KEY ("evalId") REFERENCES "Eval"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Session" ADD CONSTRAINT "Session_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Account" ADD CONSTRAINT "Account_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;
