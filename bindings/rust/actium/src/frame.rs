//! The memory of a handler's future.
//!
//! A future must be pinned before anyone knows whether it will wait. Keeping room in every actor
//! would make idle ones large, and boxing would allocate for each message. So a runtime keeps one
//! spare block of each size, which a handler borrows and keeps only if it suspends.

use std::alloc::{self, Layout};
use std::cell::Cell;
use std::mem::ManuallyDrop;
use std::pin::Pin;
use std::ptr::NonNull;

use crate::error::Outcome;

const SMALLEST: usize = 64;

pub(crate) type AnyFuture = dyn Future<Output = Outcome>;

/// Indexed by the logarithm of the block's size.
pub(crate) struct Spares([Cell<Option<NonNull<u8>>>; usize::BITS as usize]);

impl Spares {
    pub(crate) fn new() -> Self {
        Self([const { Cell::new(None) }; usize::BITS as usize])
    }

    /// Where a spare with this layout is kept. Those with a rare alignment are not.
    #[inline]
    fn place(&self, block: Layout) -> Option<&Cell<Option<NonNull<u8>>>> {
        (block == block_for(block.size(), 1)).then(|| &self.0[block.size().ilog2() as usize])
    }
}

impl Drop for Spares {
    fn drop(&mut self) {
        for (logarithm, spare) in self.0.iter().enumerate() {
            if let Some(block) = spare.take() {
                drop(Block(block, block_for(1 << logarithm, 1)));
            }
        }
    }
}

/// Blocks are aligned as `malloc` does it anyway, unless the future needs more.
#[inline]
fn block_for(size: usize, alignment: usize) -> Layout {
    let size = size.max(SMALLEST).next_power_of_two();
    Layout::from_size_align(size, alignment.max(16)).expect("a future fits in memory")
}

struct Block(NonNull<u8>, Layout);

impl Drop for Block {
    fn drop(&mut self) {
        // SAFETY: it was allocated with this layout, and holds no value.
        unsafe { alloc::dealloc(self.0.as_ptr(), self.1) };
    }
}

/// A pinned future in a block, like a `Pin<Box<F>>`.
pub(crate) struct Frame<F: ?Sized = AnyFuture>(NonNull<F>);

impl<F: Future<Output = Outcome> + 'static> Frame<F> {
    #[inline]
    pub(crate) fn new(spares: &Spares, future: F) -> Self {
        let layout = block_for(size_of::<F>(), align_of::<F>());
        let block = spares
            .place(layout)
            .and_then(Cell::take)
            .unwrap_or_else(|| {
                // SAFETY: the size is not zero.
                NonNull::new(unsafe { alloc::alloc(layout) })
                    .unwrap_or_else(|| alloc::handle_alloc_error(layout))
            });
        // SAFETY: the block is empty, and fits an `F`.
        unsafe { block.cast().write(future) };
        Self(block.cast())
    }

    #[inline]
    pub(crate) fn erase(self) -> Frame {
        Frame(ManuallyDrop::new(self).0)
    }
}

impl<F: ?Sized> Frame<F> {
    #[inline]
    pub(crate) fn future(&mut self) -> Pin<&mut F> {
        // SAFETY: the frame owns the future, and never moves it.
        unsafe { Pin::new_unchecked(self.0.as_mut()) }
    }

    /// Drops the future, and keeps its block if there is no spare of that size.
    #[inline]
    pub(crate) fn recycle(self, spares: &Spares) {
        // SAFETY: the frame is not used or dropped afterwards.
        let block = unsafe { ManuallyDrop::new(self).vacate() };
        if let Some(place) = spares.place(block.1).filter(|place| place.get().is_none()) {
            place.set(Some(ManuallyDrop::new(block).0));
        }
    }

    /// # Safety
    /// It is the last use of the frame.
    #[inline]
    unsafe fn vacate(&mut self) -> Block {
        let future = &*self.future();
        let layout = block_for(size_of_val(future), align_of_val(future));
        let block = Block(self.0.cast(), layout);
        // SAFETY: the caller's promise. If this panics, the block is still freed.
        unsafe { self.0.drop_in_place() };
        block
    }
}

impl<F: ?Sized> Drop for Frame<F> {
    fn drop(&mut self) {
        // SAFETY: it is being dropped.
        drop(unsafe { self.vacate() });
    }
}
