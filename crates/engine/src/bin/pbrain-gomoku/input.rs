//! Reads the manager's lines on a thread of its own, so that one can cut a search short.

use std::{
    io::{self, BufRead},
    mem,
    sync::mpsc::{self, Receiver},
    thread,
};

use gomoku_engine::Stop;

pub struct Line {
    pub text: String,
    /// Raised as soon as a later line is `END` or `YXSTOP`.
    pub stop: Stop,
}

/// The lines of standard input, up to its end.
pub fn lines() -> Receiver<io::Result<Line>> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let mut stop = Stop::default();
        // A folder's name may come in any encoding, so lines are read as bytes.
        let mut lines = io::stdin().lock().split(b'\n');
        lines.try_for_each(|bytes| sender.send(bytes.map(|bytes| Line::read(&bytes, &mut stop))))
    });
    receiver
}

impl Line {
    fn read(bytes: &[u8], stop: &mut Stop) -> Self {
        let text = String::from_utf8_lossy(bytes).trim_start_matches('\u{feff}').trim().to_owned();
        if text.eq_ignore_ascii_case("END") || text.eq_ignore_ascii_case("YXSTOP") {
            mem::take(stop).raise();
        }
        Self { text, stop: stop.clone() }
    }
}
