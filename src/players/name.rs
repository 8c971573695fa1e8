use std::{fmt, str::FromStr};

use icu_casemap::CaseMapper;
use icu_normalizer::{ComposingNormalizer, DecomposingNormalizer};
use icu_properties::{
    CodePointMapData, CodePointSetData,
    props::{BidiControl, DefaultIgnorableCodePoint, Script},
};

/// A player's name. Two are equal if they differ only in letter case, Unicode form or characters
/// that cannot be seen.
#[derive(Debug, Clone)]
pub struct Name {
    text: String,
    key: String,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum NameError {
    #[error("a name has 1 to {max} visible characters, and {0:?} does not", max = Name::MAX_CHARS)]
    Length(String),
    #[error("{0:?} holds a control character; a name is one line of text")]
    Control(String),
    #[error("{0:?} cannot be a name, as no URL could reach it; add a letter")]
    Unreachable(String),
}

impl Name {
    pub const MAX_CHARS: usize = 32;

    /// A name that was checked when it was stored. Its key stays as it was then, whatever later
    /// versions of Unicode say.
    pub const fn stored(text: String, key: String) -> Self {
        Self { text, key }
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// What all spellings of the name have in common.
    pub fn key(&self) -> &str {
        &self.key
    }

    /// The key, with each letter of another script replaced by the one that it passes for. Latin
    /// letters and digits stay, so `Bob1` and `Bobl` are two names.
    pub fn skeleton(&self) -> String {
        let mut look = String::new();
        for c in DecomposingNormalizer::new_nfkd().normalize(&self.text).chars() {
            if c.is_ascii() || CodePointMapData::<Script>::new().get(c) == Script::Latin {
                look.push(c);
                continue;
            }
            let prototype: String =
                unicode_security::skeleton(c.encode_utf8(&mut [0; 4])).collect();
            // Unicode has one prototype for capital I and small l.
            look.push_str(if c.is_uppercase() && prototype == "l" { "I" } else { &prototype });
        }
        fold(&look)
    }
}

impl FromStr for Name {
    type Err = NameError;

    fn from_str(raw: &str) -> Result<Self, NameError> {
        let text = ComposingNormalizer::new_nfc().normalize(raw.trim()).into_owned();
        let breaks_text = |c: char| {
            c.is_control()
                || matches!(c, '\u{2028}' | '\u{2029}')
                || CodePointSetData::new::<BidiControl>().contains(c)
        };
        if text.chars().count() > Self::MAX_CHARS {
            return Err(NameError::Length(text));
        }
        if text.contains(breaks_text) {
            return Err(NameError::Control(text));
        }
        if matches!(text.as_str(), "." | "..") {
            return Err(NameError::Unreachable(text));
        }
        let key = fold(&text);
        if key.is_empty() { Err(NameError::Length(text)) } else { Ok(Self { text, key }) }
    }
}

fn fold(text: &str) -> String {
    let invisible = CodePointSetData::new::<DefaultIgnorableCodePoint>();
    let visible = text.replace(|c| invisible.contains(c), "");
    let plain = DecomposingNormalizer::new_nfkd().normalize(&visible);
    let caseless = CaseMapper::new().fold_string(&plain);
    ComposingNormalizer::new_nfkc().normalize(caseless.trim()).into_owned()
}

impl PartialEq for Name {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl Eq for Name {}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn name(text: &str) -> Result<Name, NameError> {
        text.parse()
    }

    #[test]
    fn case_form_and_invisible_characters_do_not_tell_names_apart() {
        for (one, other) in [
            (" Ana ", "aNA"),
            ("Zoë", "ZOE\u{308}"),
            ("Straße", "STRASSE"),
            ("ΟΔΟΣ", "οδος"),
            ("Ａｎａ", "Ana"),
            ("A\u{200B}na", "Ana"),
        ] {
            assert!(name(one).is_ok());
            assert_eq!(name(one), name(other));
        }
        assert_ne!(name("Zoë"), name("Zoe"));
    }

    #[test]
    fn only_letters_of_another_script_make_names_look_alike() {
        let skeleton = |text| name(text).map(|name| name.skeleton());
        for (one, other) in [
            ("\u{410}lice", "alice"),
            ("\u{406}van", "Ivan"),
            ("B\u{3BF}b", "Bob"),
            ("Aнна", "Анна"),
        ] {
            assert_eq!(skeleton(one), skeleton(other));
        }
        for (one, other) in
            [("Bob1", "Bobl"), ("rn", "m"), ("Zoë", "Zoe"), ("Alı", "Ali"), ("五", "六")]
        {
            assert_ne!(skeleton(one), skeleton(other));
        }
    }

    #[test]
    fn length_is_counted_in_composed_characters() {
        assert!(name(&"e\u{301}".repeat(32)).is_ok());
        for text in ["", "  ", "\u{200B}", &"五".repeat(33)] {
            assert!(matches!(name(text), Err(NameError::Length(_))), "{text:?}");
        }
    }

    #[test]
    fn a_name_cannot_break_or_reorder_the_text_around_it() {
        for text in ["a\nb", "a\0", "\u{1B}[2J", "a\u{202E}b", "a\u{2028}b"] {
            assert!(matches!(name(text), Err(NameError::Control(_))), "{text:?}");
        }
    }
}
