use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use actium::{Outcome, from_async_fn, from_fn};

use crate::{Echo, echo, stepped};

thread_local! {
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: it passes every call on.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller's promise.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller's promise.
        unsafe { System.dealloc(block, layout) }
    }
}

#[test]
fn small_messages_and_async_handlers_allocate_nothing_for_each_message() -> Outcome {
    let (runtime, system) = stepped()?;
    let plain = system.spawn(from_fn(|_, _: [u64; 4]| Ok(())))?;
    let echo = echo(&system)?;
    let waiting = system.spawn(from_async_fn(async move |_, number: u64| {
        Ok(plain.tell([echo.ask(Echo(number))?.await?; 4])?)
    }))?;
    waiting.tell(0)?;
    runtime.drain()?;

    let before = ALLOCATIONS.get();
    (0..100).try_for_each(|number| waiting.tell(number))?;
    assert_eq!(runtime.drain()?, 400);
    assert_eq!(ALLOCATIONS.get(), before);
    Ok(())
}
