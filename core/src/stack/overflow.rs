//! The message for code that overflows a segment. Rust's own handler knows only the guard page of a
//! thread, and takes a fault in any other for a stray pointer. On Windows it knows ours too.
#![allow(unsafe_code)]

use std::sync::{Once, OnceLock};
use std::{mem, ptr};

use libc::{SA_ONSTACK, SA_SIGINFO, SIG_DFL, SIG_IGN, SIGBUS, SIGSEGV, c_int, c_void, siginfo_t};

use crate::stack::room::ROOM;

const MESSAGE: &str = "\nmemo-dp: a function that a memoized body called has overflowed its stack; \
    look for endless recursion in it, and with `bottom_up` for a key that only the sweep gives it\n\
    fatal runtime error: stack overflow, aborting\n";

/// No system has a larger page.
const GUARD_BYTES: usize = 64 << 10;

/// Each signal, and what it led to before.
static EARLIER: [(c_int, OnceLock<libc::sigaction>); 2] =
    [(SIGSEGV, OnceLock::new()), (SIGBUS, OnceLock::new())];

pub(super) fn report_overflows() {
    static INSTALLED: Once = Once::new();
    INSTALLED.call_once(|| {
        for (signal, earlier) in &EARLIER {
            // SAFETY: all zeros are a valid action, and `on_fault` has the form that `SA_SIGINFO` asks for.
            unsafe {
                let mut action: libc::sigaction = mem::zeroed();
                libc::sigaction(*signal, ptr::null(), &raw mut action);
                earlier.get_or_init(|| action);
                action.sa_sigaction = on_fault as *const () as usize;
                action.sa_flags |= SA_SIGINFO | SA_ONSTACK;
                libc::sigaction(*signal, &raw const action, ptr::null_mut());
            }
        }
    });
}

/// It runs on the stack that Rust gives each thread for signals. Any other fault goes where it went before.
unsafe extern "C" fn on_fault(signal: c_int, info: *mut siginfo_t, context: *mut c_void) {
    type Plain = unsafe extern "C" fn(c_int);
    type Informed = unsafe extern "C" fn(c_int, *mut siginfo_t, *mut c_void);

    let (room, earlier) = (ROOM.get(), EARLIER[usize::from(signal == SIGBUS)].1.get());
    // SAFETY: the system passes a valid `info`, these calls are safe in a handler, and an earlier handler
    // has the form that its flags say.
    unsafe {
        if room.bottom > 0 && ((*info).si_addr() as usize).wrapping_sub(room.bottom) < GUARD_BYTES {
            libc::write(libc::STDERR_FILENO, MESSAGE.as_ptr().cast(), MESSAGE.len());
            libc::abort();
        }
        let Some(earlier) = earlier else { return };
        match earlier.sa_sigaction {
            // The fault comes again, and meets that action.
            SIG_DFL | SIG_IGN => _ = libc::sigaction(signal, earlier, ptr::null_mut()),
            handler if earlier.sa_flags & SA_SIGINFO == 0 => {
                mem::transmute::<usize, Plain>(handler)(signal);
            }
            handler => mem::transmute::<usize, Informed>(handler)(signal, info, context),
        }
    }
}
