//! RenLib's library: a header, and then a tree of moves, depth first. Only its first line is read.

use super::{
    ReadError, Result,
    draft::{Draft, Move, Spot},
};

const SIGNATURE: &[u8] = b"\xFFRenLib\xFF";
const HEADER_BYTES: usize = 20;

const HAS_SIBLING: u8 = 0x80;
const NO_CHILD: u8 = 0x40;
const OLD_COMMENT: u8 = 0x20;
const COMMENT: u8 = 0x08;
const NOT_A_MOVE: u8 = 0x02;
const EXTENDED: u8 = 0x01;
/// In the second byte of the extended flags.
const BOARD_LABEL: u8 = 0x01;

struct Node {
    /// The row from 0 at the top in the high four bits, and the column from 1 in the low four.
    point: u8,
    flags: u8,
}

pub fn matches(bytes: &[u8]) -> bool {
    bytes.starts_with(SIGNATURE)
}

pub fn read(bytes: &[u8]) -> Result<Draft> {
    let (pairs, _) = bytes.get(HEADER_BYTES..).unwrap_or_default().as_chunks();
    let mut pairs = pairs.iter().copied();
    let mut draft = Draft::on_15();
    draft.is_a_study = true;
    for index in 0.. {
        let node = Node::take(&mut pairs).ok_or_else(|| {
            ReadError::invalid("the RenLib library is cut short, before its first line ends")
        })?;
        let is_root = index == 0 && node.point == 0;
        if !is_root && !node.has(NOT_A_MOVE) {
            draft.push(Move { spot: node.spot(), color: None, line: None });
        }
        // A label stands among the moves from a position, and the line goes on with the next.
        let gives_way = node.has(NOT_A_MOVE) && node.has(HAS_SIBLING);
        if node.has(NO_CHILD) && !gives_way {
            break;
        }
    }
    if pairs.next().is_some() {
        draft.warnings.push("The library holds more lines, and only its first is read.".into());
    }
    Ok(draft)
}

impl Node {
    /// Takes a node and skips its texts, unless the file ends first.
    fn take(pairs: &mut impl Iterator<Item = [u8; 2]>) -> Option<Self> {
        let [point, flags] = pairs.next()?;
        let node = Self { point, flags };
        let [_, more_flags] = if node.has(EXTENDED) { pairs.next()? } else { [0, 0] };
        if node.has(COMMENT) {
            pairs.find(|pair| pair.contains(&0))?;
        } else if node.has(OLD_COMMENT) {
            pairs.find(|pair| !pair.is_ascii())?;
        }
        if more_flags & BOARD_LABEL != 0 {
            pairs.find(|pair| pair.contains(&0))?;
        }
        Some(node)
    }

    const fn has(&self, flag: u8) -> bool {
        self.flags & flag != 0
    }

    /// None for a pass.
    fn spot(&self) -> Option<Spot> {
        let x = i32::from(self.point & 0x0F);
        let y = i32::from(self.point >> 4) + 1;
        (self.point != 0).then_some(Spot::FromTop { x, y })
    }
}
