//! Finds a file's text encoding.
//!
//! This comes before any parsing, as the second byte of a GBK or Shift-JIS character can be `]` or `\`.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, GBK, SHIFT_JIS, UTF_8, UTF_16BE, UTF_16LE};

use super::{ReadError, Result};

/// How many bytes are weighed, from just before the first that is not ASCII.
const SAMPLE_BYTES: usize = 16 << 10;

/// The file's text, with every line ending in `\n` alone.
pub fn text(bytes: &[u8]) -> Result<String> {
    let (text, ..) = encoding(bytes).decode(bytes);
    // Old editors end a file with Ctrl-Z, and files that were joined keep their byte order marks.
    let text = text.trim_end_matches(['\0', '\u{1A}']).replace('\u{FEFF}', "");
    if text.contains('\0') {
        return Err(ReadError::invalid(
            "the file is not text; SGF, psq, PlayOK text, move lists and grid files can be read",
        ));
    }
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

fn encoding(bytes: &[u8]) -> &'static Encoding {
    if let Some((marked, _)) = Encoding::for_bom(bytes) {
        return marked;
    }
    match bytes {
        [1..=127, 0, 1..=127, 0, ..] => return UTF_16LE,
        [0, 1..=127, 0, 1..=127, ..] => return UTF_16BE,
        _ => {}
    }
    let start = Encoding::ascii_valid_up_to(bytes).saturating_sub(16);
    let sample = &bytes[start..bytes.len().min(start + SAMPLE_BYTES)];
    let evidence = Utf8Evidence::of(bytes);
    match declared(bytes).filter(|&declared| declared != UTF_8 && fits(declared, bytes)) {
        // A few GBK characters can pass for two-byte UTF-8 by chance. Longer sequences do not.
        Some(declared) if !declared.is_single_byte() && evidence.long == 0 => declared,
        _ if evidence.is_convincing() => UTF_8,
        Some(declared) => declared,
        None => guess(sample),
    }
}

/// How many characters outside ASCII would be valid in UTF-8, and how many would not.
#[derive(Default)]
struct Utf8Evidence {
    valid: usize,
    /// Those of the valid ones that take three bytes or more.
    long: usize,
    invalid: usize,
}

impl Utf8Evidence {
    fn of(bytes: &[u8]) -> Self {
        let mut evidence = Self::default();
        for chunk in bytes.utf8_chunks() {
            evidence.invalid += usize::from(!chunk.invalid().is_empty());
            for character in chunk.valid().chars().filter(|c| !c.is_ascii()) {
                evidence.valid += 1;
                evidence.long += usize::from(character.len_utf8() > 2);
            }
        }
        evidence
    }

    /// A comment that was cut in the middle of a character does not change a file's encoding.
    const fn is_convincing(&self) -> bool {
        self.valid >= 4 * self.invalid
    }
}

/// What an SGF file's `CA` property claims, which is often untrue.
fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let start = bytes.windows(3).position(|word| word.eq_ignore_ascii_case(b"CA["))? + 3;
    let label = bytes[start..].split(|&byte| byte == b']').next()?;
    Encoding::for_label(label).filter(|encoding| encoding.is_ascii_compatible())
}

fn fits(encoding: &'static Encoding, bytes: &[u8]) -> bool {
    encoding.decode_without_bom_handling_and_without_replacement(bytes).is_some()
}

/// Two names are little to go on, so the encodings that game files mostly have get the benefit of
/// the doubt over the other double-byte ones.
fn guess(sample: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, false);
    let expecting = |domain: Option<&[u8]>| detector.guess(domain, Utf8Detection::Deny);
    let unbiased = expecting(None);
    let likely = [expecting(Some(b"cn")), expecting(Some(b"jp"))];
    match likely {
        _ if [GBK, SHIFT_JIS].contains(&unbiased) => unbiased,
        [chinese, _] if chinese == GBK && is_common(GBK, sample) => GBK,
        [_, japanese] if japanese == SHIFT_JIS && is_common(SHIFT_JIS, sample) => SHIFT_JIS,
        // No name ends in a backslash, but the second byte of its last character may be one.
        _ if unbiased.is_single_byte()
            && sample
                .windows(3)
                .any(|end| matches!(end, [0x81..=0xFE, b'\\', b']' | b'\r' | b'\n'])) =>
        {
            GBK
        }
        _ => unbiased,
    }
}

/// Whether every character outside ASCII starts with a byte that everyday text in `encoding` uses.
fn is_common(encoding: &'static Encoding, sample: &[u8]) -> bool {
    let mut bytes = sample.iter().copied();
    while let Some(lead) = bytes.find(|byte| !byte.is_ascii()) {
        let common = match (lead, bytes.next()) {
            (_, None) => true,
            (0xA1..=0xD7, Some(0xA1..)) => encoding == GBK,
            (0x81..=0x98, Some(0x40..)) => encoding == SHIFT_JIS,
            _ => false,
        };
        if !common {
            return false;
        }
    }
    true
}
