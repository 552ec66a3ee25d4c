const { format } = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 })

// Times are given in milliseconds, and sizes in bytes.
export const whole = (count: number) => Math.round(count).toLocaleString('en')
export const milliseconds = (time: number) => `${format(time)} ms`
export const seconds = (time: number) => `${format(time / 1e3)} s`
export const kilobytes = (size: number) => `${format(size / 1e3)} KB`
export const megabytes = (size: number) => `${format(Math.round(size / 1e5) / 10)} MB`
