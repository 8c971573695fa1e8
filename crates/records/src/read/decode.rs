//! From bytes to text.
//!
//! This comes before any parsing, as the second byte of a GBK or Shift-JIS character can be `]` or `\`.

use std::{borrow::Cow, fmt, str::FromStr};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::UTF_8;

use super::{ReadError, Result, error::quoted};

/// How many bytes the detector weighs, from the first that is not ASCII. It is slow.
const SAMPLE_BYTES: usize = 32 << 10;

/// A text encoding, parsed from a label of the WHATWG Encoding Standard such as `gbk` or `shift_jis`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

/// The label names no encoding that can be read.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0} is not an encoding; use a label such as utf-8, gbk, shift_jis or windows-1251")]
pub struct ParseEncodingError(String);

impl FromStr for Encoding {
    type Err = ParseEncodingError;

    fn from_str(label: &str) -> std::result::Result<Self, Self::Err> {
        let encoding = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        encoding.map(Self).ok_or_else(|| ParseEncodingError(quoted(label)))
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.0.name())
    }
}

pub struct Decoded<'a> {
    /// Every line ends in `\n` alone.
    pub text: Cow<'a, str>,
    /// The encoding that was used, if some bytes were not valid in it.
    misfit: Option<Encoding>,
}

impl Decoded<'_> {
    /// A warning, if `part` of the text has lost characters.
    pub fn doubt(&self, part: &str) -> Option<String> {
        let encoding = self.misfit?;
        part.contains(char::REPLACEMENT_CHARACTER).then(|| {
            format!("Some bytes are not valid {encoding}; give the encoding if it is another.")
        })
    }
}

pub fn text(bytes: &[u8], given: Option<Encoding>) -> Result<Decoded<'_>> {
    let Encoding(encoding) = given.or_else(|| declared(bytes)).unwrap_or_else(|| guess(bytes));
    let (mut text, used, has_errors) = encoding.decode(bytes);
    // Old editors end a file with Ctrl-Z.
    let length = text.trim_end_matches(['\0', '\u{1A}']).len();
    if length < text.len() {
        text.to_mut().truncate(length);
    }
    if text.contains('\0') {
        return Err(ReadError::invalid(
            "the file is not text, a RenLib library or a .pos file; \
             if it is UTF-16, give the encoding as utf-16le or utf-16be",
        ));
    }
    // Files that were joined keep their byte order marks.
    for (from, to) in [("\u{FEFF}", ""), ("\r\n", "\n"), ("\r", "\n")] {
        if text.contains(from) {
            text = text.replace(from, to).into();
        }
    }
    Ok(Decoded { text, misfit: has_errors.then_some(Encoding(used)) })
}

/// What an SGF file's `CA` property says, unless that is UTF-8, which many claim falsely.
fn declared(bytes: &[u8]) -> Option<Encoding> {
    let start = bytes.windows(3).position(|word| word.eq_ignore_ascii_case(b"CA["))? + 3;
    let label = bytes[start..].split(|&byte| byte == b']').next()?;
    let encoding = encoding_rs::Encoding::for_label(label)?;
    if encoding == UTF_8 || !encoding.is_ascii_compatible() {
        return None;
    }
    // In joined files the first `CA` may be untrue of the rest, and would cost their brackets.
    encoding.decode_without_bom_handling_and_without_replacement(bytes)?;
    Some(Encoding(encoding))
}

fn guess(bytes: &[u8]) -> Encoding {
    let end = bytes.len().min(encoding_rs::Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..end], end == bytes.len());
    Encoding(detector.guess(None, Utf8Detection::Allow))
}
