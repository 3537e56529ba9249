//! Each meter gives a function that reads how much has been used since it was made.

use std::fs;
use std::time::Instant;

pub fn wall_time() -> impl Fn() -> f64 {
    let start = Instant::now();
    move || start.elapsed().as_nanos() as f64
}

pub fn cpu_time() -> impl Fn() -> f64 {
    since(|| {
        let mut now = libc::timespec {
            tv_sec: 0,
            tv_nsec: 0,
        };
        // SAFETY: it stores one `timespec`.
        unsafe { libc::clock_gettime(libc::CLOCK_PROCESS_CPUTIME_ID, &mut now) };
        now.tv_sec as f64 * 1e9 + now.tv_nsec as f64
    })
}

pub fn resident_bytes() -> impl Fn() -> f64 {
    since(|| {
        let status = fs::read_to_string("/proc/self/status").expect("Linux has this file");
        let mut words = status
            .split_whitespace()
            .skip_while(|&word| word != "VmRSS:");
        let kibibytes = words.nth(1).and_then(|word| word.parse::<f64>().ok());
        kibibytes.expect("the status has VmRSS") * 1024.0
    })
}

fn since(read: fn() -> f64) -> impl Fn() -> f64 {
    let start = read();
    move || read() - start
}
