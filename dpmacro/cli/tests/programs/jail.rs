//! Runs the program in its arguments as a strict judge would: a new thread is refused, and a new limit is fatal.

use std::os::unix::process::CommandExt;

/// An instruction of a seccomp filter: its code, how far to skip if a test holds and if not, and its operand.
#[repr(C)]
struct Rule(u16, u8, u8, u32);

#[repr(C)]
struct Filter(u16, *const Rule);

extern "C" {
    fn prctl(option: i32, ...) -> i32;
}

const LOAD: u16 = 0x20;
const IF_EQUAL: u16 = 0x15;
const ANSWER: u16 = 0x06;

fn main() {
    let (kill, try_again, allow) = (0x8000_0000, 0x0005_000b, 0x7fff_0000);
    let (clone, setrlimit, prlimit, clone3) = (56, 160, 302, 435);
    let mut rules = vec![Rule(LOAD, 0, 0, 0)];
    for (call, answer) in [(clone, try_again), (clone3, try_again), (setrlimit, kill)] {
        rules.extend([Rule(IF_EQUAL, 0, 1, call), Rule(ANSWER, 0, 0, answer)]);
    }
    // It only reads a limit if its third argument is null.
    rules.extend([Rule(IF_EQUAL, 0, 3, prlimit), Rule(LOAD, 0, 0, 32), Rule(IF_EQUAL, 1, 0, 0)]);
    rules.extend([Rule(ANSWER, 0, 0, kill), Rule(ANSWER, 0, 0, allow)]);
    let (no_new_privileges, seccomp, filter) = (38, 22, Filter(rules.len() as u16, rules.as_ptr()));
    // SAFETY: the filter points to as many rules as it says.
    unsafe {
        assert_eq!(prctl(no_new_privileges, 1_u64, 0_u64, 0_u64, 0_u64), 0);
        assert_eq!(prctl(seccomp, 2_u64, &filter), 0);
    }
    let mut words = std::env::args().skip(1);
    panic!("{}", std::process::Command::new(words.next().unwrap()).args(words).exec());
}
