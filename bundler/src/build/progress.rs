//! Reports a stage on standard error: live on a terminal, and in one line when it ends.

use std::{io::Read, time::Duration};

use indicatif::{ProgressBar, ProgressStyle};

pub struct Progress(ProgressBar);

impl Progress {
    /// A stage of unknown length.
    pub fn spinner(stage: &str) -> Self {
        Self::start(ProgressBar::no_length(), stage, "{spinner} {msg} {elapsed}")
    }

    /// A stage of `steps` steps.
    pub fn bar(stage: &str, steps: u64) -> Self {
        Self::start(ProgressBar::new(steps), stage, "{spinner} {msg} {wide_bar} {percent}%, {eta} left")
    }

    fn start(bar: ProgressBar, stage: &str, template: &str) -> Self {
        bar.set_style(ProgressStyle::with_template(template).expect("the templates above are valid"));
        bar.set_message(stage.to_owned());
        if !bar.is_hidden() {
            bar.enable_steady_tick(Duration::from_millis(200));
        }
        Self(bar)
    }

    pub fn advance(&self, steps: u64) {
        self.0.inc(steps);
    }

    /// Advances by a step for each byte that is read.
    pub fn watch<R: Read>(&self, reader: R) -> impl Read + use<R> {
        self.0.wrap_read(reader)
    }

    /// Prints the time taken. A stage that fails is dropped instead, and leaves no line.
    pub fn finish(self) {
        self.0.finish_and_clear();
        eprintln!("{}: {:.1} s", self.0.message(), self.0.elapsed().as_secs_f32());
    }
}
