//! Game files as people really save them, and pictures of boards.
//!
//! [`read`] tells a file's format by its bytes: SGF, psq, PlayOK text, RenLib, `.pos`, Yixin's
//! `.sav`, CCGC, a link, a move list or a grid. [`read_all`] gives every game of an archive.
//! [`Record::write`] writes each [`Format`], and a [`Picture`] draws a position.
//!
//! ```
//! use gomoku_records::{Format, Picture, ReadOptions, read};
//!
//! let file = b"(;GM[4]SZ[15]PB[Ana];B[hh];W[hg] (;B[ih]) (;B[gg]))";
//! let record = read(file, &ReadOptions::default())?.record;
//! assert_eq!(record.names[0].as_deref(), Some("Ana"));
//! assert_eq!(record.write(Format::Moves)?, "h8 h9 i8\n");
//! assert!(Picture::new(&record.position).numbers(true).svg().starts_with("<svg"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod picture;
mod read;
mod record;
mod write;

pub use picture::Picture;
pub use read::{
    Encoding, MAX_BYTES, MAX_NESTING, ParseEncodingError, ReadError, ReadOptions, Reading, read,
    read_all,
};
pub use record::{Ending, Info, Record, Termination};
pub use write::{Format, WriteError};
