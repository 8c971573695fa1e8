use indicatif::{ProgressBar, ProgressStyle};

/// A bar for a long job of `total` steps, of which `done` are done.
pub fn bar(label: &str, done: usize, total: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{prefix} {wide_bar} {pos}/{len} {eta} left {msg}")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(total as u64)
        .with_style(style)
        .with_prefix(label.to_owned())
        .with_position(done as u64)
}
