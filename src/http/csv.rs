//! Tables that a spreadsheet opens as they are meant.

use std::fmt::Display;

use actix_web::{HttpResponse, HttpResponseBuilder};

/// Without it, Excel reads UTF-8 in the system's legacy encoding.
const BYTE_ORDER_MARK: &str = "\u{feff}";
/// A spreadsheet takes a cell that starts so for a formula or a number.
const FORMULA_STARTS: [char; 10] = ['=', '+', '-', '@', '\t', '\r', '＝', '＋', '－', '＠'];

/// One field of a row.
pub struct Cell(String);

impl Cell {
    /// Text of any origin, which stays text.
    pub fn text(text: &str) -> Self {
        // Where the list separator is a semicolon, each starts a cell whatever the quotes say.
        let parts = text.split(';').map(|part| {
            let is_formula = part.trim_start_matches([' ', '"']).starts_with(FORMULA_STARTS);
            if is_formula { format!("'{part}") } else { part.to_owned() }
        });
        Self(parts.collect::<Vec<_>>().join(";"))
    }

    /// A number, a flag or a word of the service's own.
    pub fn value(value: impl Display) -> Self {
        Self(value.to_string())
    }

    pub const fn empty() -> Self {
        Self(String::new())
    }
}

/// Finishes `response` with the table, in RFC 4180's form.
pub fn respond<const COLUMNS: usize>(
    mut response: HttpResponseBuilder,
    header: [&str; COLUMNS],
    rows: impl IntoIterator<Item = [Cell; COLUMNS]>,
) -> HttpResponse {
    let mut table = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .from_writer(Vec::from(BYTE_ORDER_MARK));
    for row in std::iter::once(header.map(Cell::value)).chain(rows) {
        table.write_record(row.map(|Cell(text)| text)).expect("memory takes any row");
    }
    response
        .content_type("text/csv; charset=utf-8")
        .body(table.into_inner().expect("memory takes any row"))
}

#[cfg(test)]
mod tests {
    use super::Cell;

    #[test]
    fn text_is_never_a_formula() {
        let cases = [("=1+1", "'=1+1"), (" @a", "' @a"), ("a;=b", "a;'=b"), ("Jo-Ann", "Jo-Ann")];
        for (text, cell) in cases {
            assert_eq!(Cell::text(text).0, cell);
        }
    }
}
