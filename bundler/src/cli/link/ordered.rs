//! A parallel map that keeps its input's order and holds only a few items at a time.

use std::sync::{Arc, mpsc};
use std::thread;

/// Enough that one slow item does not leave the other threads idle.
const ITEMS_PER_THREAD: usize = 8;

/// Applies `work` to whatever `produce` sends. Sending returns false once the results are no longer wanted.
///
/// The threads are not joined: a caller that stops early must not wait for input that may never come.
pub fn map<T: Send + 'static, U: Send + 'static>(
    produce: impl FnOnce(&mut dyn FnMut(T) -> bool) + Send + 'static,
    work: impl Fn(T) -> U + Send + Sync + 'static,
) -> impl Iterator<Item = U> {
    let (queue, in_order) = mpsc::sync_channel(ITEMS_PER_THREAD * rayon::current_num_threads());
    let work = Arc::new(work);
    thread::spawn(move || {
        produce(&mut |item| {
            let (finish, result) = mpsc::sync_channel(1);
            let work = Arc::clone(&work);
            rayon::spawn(move || drop(finish.send(work(item))));
            queue.send(result).is_ok()
        });
    });
    in_order.into_iter().flatten()
}
