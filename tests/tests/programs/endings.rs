//! Ways in which a solve can end the process. The argument picks one.

use std::hint::black_box;

use memo_dp::memo_dp;

#[allow(unconditional_recursion)]
fn endless(n: u64) -> u64 {
    black_box(endless(n + 1)) + 1
}

fn end(how: &str) -> u64 {
    match how {
        "overflow" => endless(0),
        _ => std::process::exit(7),
    }
}

#[memo_dp]
fn top_down(how: &str, n: u32) -> u64 {
    if n == 0 { end(how) } else { top_down(how, n - 1) + 1 }
}

#[memo_dp(n in 0..=n, bottom_up)]
fn swept(how: &str, n: u32) -> u64 {
    if n == 0 { end(how) } else { swept(how, n - 1) + 1 }
}

#[memo_dp(keep)]
fn kept(n: u32) -> u64 {
    if n == 0 { end("exit") } else { kept(n - 1) + 1 }
}

#[memo_dp]
fn finished(n: u32) -> u32 {
    if n == 0 { 0 } else { finished(n - 1) + 1 }
}

/// Slow enough to be noted, whatever the machine.
#[memo_dp(max_stack = 256 << 20)]
fn runaway(n: u64) -> u64 {
    if n == 25_000 {
        std::thread::sleep(std::time::Duration::from_millis(2100));
    }
    black_box(&[n; 200])[0] + runaway(n + 1)
}

fn main() {
    let args: Vec<_> = std::env::args().collect();
    let how = args[2].clone();
    match args[1].as_str() {
        "shallow" => top_down(&how, 9),
        "deep" => top_down(&how, 1_000_000),
        "swept" => swept(&how, 1000),
        "thread" => std::thread::spawn(move || top_down(&how, 9)).join().unwrap(),
        "kept" => kept(9),
        "runaway" => runaway(0),
        _ => {
            finished(9);
            end(&how)
        }
    };
}
