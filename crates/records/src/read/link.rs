//! Links to boards on the web, one on each line. They are only text, and nothing is fetched.

use gomoku_rules::Rule;

use super::{
    ReadError, Result,
    draft::Draft,
    error::quoted,
    file::{self, Excerpt, Pieces, TextFormat},
    moves::MoveList,
};

pub const FORMAT: TextFormat = TextFormat { matches, split, read };

const GOMOCALC: &str = "gomocalc";
const RENJU_PORTAL: &str = "renjuportal";

fn matches(text: &str) -> bool {
    address(file::first_line(text)).is_some()
}

fn split(text: &str) -> Pieces<'_> {
    file::cut_at_lines(text, |line| address(line).is_some())
}

/// The link in lower case, from its host on. Browsers hide the scheme, so a known site needs none.
fn address(line: &str) -> Option<String> {
    let link = line.trim_matches(['<', '>', '"']).to_ascii_lowercase();
    if let Some(rest) = link.strip_prefix("https://").or_else(|| link.strip_prefix("http://")) {
        return Some(rest.to_owned());
    }
    (is_on(GOMOCALC, &link) || is_on(RENJU_PORTAL, &link)).then_some(link)
}

fn is_on(site: &str, address: &str) -> bool {
    let host = address.split(['/', '?', '#']).next().unwrap_or_default();
    host.split('.').any(|label| label == site)
}

fn read(game: Excerpt<'_>) -> Result<Draft> {
    let mut lines = game.lines();
    let (line, text) = lines.next().unwrap_or_default();
    if let Some((line, text)) = lines.next() {
        let cause = format!("{} is not a link; give each link one line", quoted(text));
        return Err(ReadError::at_line(line, cause));
    }
    let address = address(text).unwrap_or_default();
    let (site, mut draft) = if let Some(digits) = portal_moves(&address) {
        (RENJU_PORTAL, renju_portal(digits, line)?)
    } else if let Some((_, moves)) = address.split_once("#/") {
        (GOMOCALC, gomocalc(moves, line)?)
    } else {
        (GOMOCALC, Draft::default())
    };
    if draft.moves().is_empty() {
        let cause = "the link holds no moves, and nothing is fetched; \
                     gomocalc's has them after #/ and Renju Portal's after ?mv=";
        return Err(ReadError::at_line(line, cause));
    }
    if !is_on(site, &address) {
        draft.warnings.push(format!("The link is to an unknown site, and is read as {site}'s."));
    }
    Ok(draft)
}

/// The value of `mv` or `mvs` in the query.
fn portal_moves(address: &str) -> Option<&str> {
    let (_, query) = address.split_once('?')?;
    let mut fields = query.split(['&', '#']);
    fields.find_map(|field| field.strip_prefix("mv=").or_else(|| field.strip_prefix("mvs=")))
}

/// Two hex digits a move: the column, and the row from the top.
fn renju_portal(digits: &str, line: usize) -> Result<Draft> {
    let mut draft = Draft::on_15();
    draft.usual_rule = Some(Rule::Renju);
    let value = |digit: u8| char::from(digit).to_digit(16).map(u32::cast_signed);
    for (number, pair) in (1..).zip(digits.as_bytes().chunks(2)) {
        let place = match *pair {
            [column, row] => value(column).zip(value(row)),
            _ => None,
        };
        let (column, row) = place.ok_or_else(|| {
            let pair = quoted(&String::from_utf8_lossy(pair));
            ReadError::at_line(line, format!("move {number}: {pair} is not two hex digits"))
        })?;
        draft.push_from_zero(column, row, Some(line));
    }
    Ok(draft)
}

fn gomocalc(moves: &str, line: usize) -> Result<Draft> {
    let mut list = MoveList::default();
    list.read_line(line, moves)?;
    Ok(list.draft)
}
