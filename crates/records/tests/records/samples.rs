//! Writers for the formats that the crate only reads. Each takes a game that black opens.

use super::*;

pub const RENLIB_HEADER: &[u8] = b"\xFFRenLib\xFF\x03\x00\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF";

/// Each move's column and row, from 0 at the top left.
fn places(position: &Position) -> impl Iterator<Item = (u8, u8)> {
    position.moves().iter().map(|point| (point.col() - 1, position.size().get() - point.row()))
}

fn each_place(position: &Position, write: impl Fn((u8, u8)) -> String) -> String {
    places(position).map(write).collect()
}

pub fn playok(position: &Position) -> String {
    let word = |(_, point): (_, Option<Point>)| point.map_or("--".into(), |at| at.to_string());
    let words: Vec<_> = position.turns().map(word).collect();
    let round = |(number, pair): (_, &[String])| format!("{number}. {}\n", pair.join(" "));
    let rounds: String = (1..).zip(words.chunks(2)).map(round).collect();
    format!("[GameType \"60,{}\"]\n\n{rounds}*", position.size())
}

pub fn renlib(position: &Position) -> Vec<u8> {
    let mut file = RENLIB_HEADER.to_vec();
    file.extend([0, 0]);
    file.extend(places(position).flat_map(|(column, row)| [16 * row + column + 1, 0]));
    *file.last_mut().unwrap() = 0x40;
    file
}

pub fn pos(position: &Position) -> Vec<u8> {
    let count = u8::try_from(position.moves().len()).unwrap();
    [count].into_iter().chain(places(position).map(|(column, row)| 15 * row + column)).collect()
}

pub fn sav(position: &Position) -> String {
    let moves = each_place(position, |(column, row)| format!("{row} {column}\n"));
    format!("{0}\n{0}\n{1}\n{moves}", position.size(), position.moves().len())
}

pub fn ccgc(position: &Position) -> String {
    let step = |(color, point): (&str, &Point)| {
        format!(";{color}({},{})", point.letter().to_ascii_uppercase(), point.row())
    };
    let moves: String = ["B", "W"].into_iter().cycle().zip(position.moves()).map(step).collect();
    format!("{{[C5][][][][][]{moves}}}")
}

pub fn gomocalc(position: &Position) -> String {
    let moves: String = position.moves().iter().map(Point::to_string).collect();
    format!("https://www.gomocalc.com/#/{moves}")
}

pub fn renju_portal(position: &Position) -> String {
    let moves = each_place(position, |(column, row)| format!("{column:x}{row:x}"));
    format!("https://renjuportal.com/board?mvs={moves}")
}
