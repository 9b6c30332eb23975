//! Parallel work whose result does not depend on the number of threads.

use std::{collections::VecDeque, panic::resume_unwind, thread};

use anyhow::Result;

/// Maps the items on all cores, and folds the results in the items' order on this thread.
/// Only about one item a core is in memory at a time. Each gets a thread, so it should be a large one.
pub fn map_in_order<I: Send, T: Send>(
    items: impl Iterator<Item = Result<I>>,
    map: impl Fn(I) -> T + Sync,
    mut fold: impl FnMut(T) -> Result<()>,
) -> Result<()> {
    let map = &map;
    thread::scope(|scope| {
        let mut finish =
            |job: thread::ScopedJoinHandle<T>| fold(job.join().unwrap_or_else(|p| resume_unwind(p)));
        let mut running = VecDeque::new();
        for item in items {
            let item = item?;
            running.push_back(scope.spawn(move || map(item)));
            if running.len() > rayon::current_num_threads() {
                running.pop_front().map_or(Ok(()), &mut finish)?;
            }
        }
        running.into_iter().try_for_each(finish)
    })
}
