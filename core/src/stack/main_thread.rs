//! A bundle cannot switch stacks, so its `main` gets a large one.

use super::here;
use super::thread_stack::BOTTOM;

/// Runs a bundle's `main` on a thread with the largest stack that the judge grants.
pub fn run_main<T: std::process::Termination + 'static>(main: fn() -> T) -> std::process::ExitCode {
    let mut bytes: usize = 2112 << 20;
    loop {
        let thread = std::thread::Builder::new().name("main".into()).stack_size(bytes);
        let spawned = thread.spawn(move || {
            BOTTOM.set(here().saturating_sub(bytes));
            main().report()
        });
        match spawned {
            Ok(thread) => return thread.join().unwrap_or(101.into()),
            // A limit on address space counts the stack, so leave most of it to the tables.
            Err(_) if bytes > 64 << 20 => bytes /= 4,
            Err(_) => return main().report(),
        }
    }
}
