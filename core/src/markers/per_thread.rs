//! What markers remember in a `parallel` sweep, where each thread has its own.

#[cfg(feature = "parallel")]
use thread_local::ThreadLocal;

pub struct PerThread<T: Send> {
    made: ThreadLocal<T>,
    make: fn() -> T,
}

impl<T: Send> PerThread<T> {
    pub fn new(make: fn() -> T) -> Self {
        PerThread { made: ThreadLocal::new(), make }
    }

    #[inline(always)]
    pub fn on_this_thread(&self) -> &T {
        self.made.get_or(self.make)
    }
}

/// Without the feature it keeps an expansion well typed, so that its only error is the real one.
#[cfg(not(feature = "parallel"))]
struct ThreadLocal<T>(std::marker::PhantomData<fn() -> T>);

#[cfg(not(feature = "parallel"))]
impl<T> ThreadLocal<T> {
    fn new() -> Self {
        ThreadLocal(std::marker::PhantomData)
    }

    #[allow(clippy::unused_self)]
    fn get_or(&self, _: fn() -> T) -> &T {
        unreachable!("`parallel` does not compile without its feature")
    }
}
