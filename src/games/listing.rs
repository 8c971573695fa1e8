//! Which lists a game is in, and who may see it there. Each player has a list, and one is everyone's.

use gomoku_rules::{Rule, Seat};

use super::{Game, Holder, Status};
use crate::{players::Name, stats::PlayerResult};

#[derive(Debug, Clone, Default)]
pub struct GameFilter {
    pub player: Option<Name>,
    /// Of `player`.
    pub opponent: Option<Name>,
    /// For `player`.
    pub result: Option<PlayerResult>,
    pub status: Option<Status>,
    pub rule: Option<Rule>,
    pub counted: Option<bool>,
}

/// How far a game has gone public, as one of its lists has it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Visibility {
    /// It is finished, or is public and no challenge.
    Public,
    /// Both players have taken their seats.
    Private,
    /// The list's owner has taken their seat, and the other side has not.
    Challenger,
    /// The other side has, and the list's owner has not.
    Challenged,
    /// Neither has.
    Proposed,
}

/// All that a filter can ask of an entry, apart from who plays. There are few enough to try each.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Facet {
    pub visibility: Visibility,
    pub status: Status,
    pub rule: Rule,
    pub counted: bool,
    /// For the list's owner.
    pub result: Option<PlayerResult>,
}

/// A game's entry in one list.
pub struct Entry<'a> {
    /// None for everyone's list.
    pub owner: Option<&'a Name>,
    pub opponent: Option<&'a Name>,
    pub facet: Facet,
}

/// The part of one list that a viewer may see.
pub struct Scan<'a> {
    pub owner: Option<&'a Name>,
    pub opponent: Option<&'a Name>,
    pub visible: &'static [Visibility],
}

pub fn entries(game: &Game) -> Vec<Entry<'_>> {
    if game.imported && !game.public {
        return Vec::new();
    }
    // Nobody can put a player's name before the public by challenging them.
    let is_challenge = game.holders.iter().any(|holder| matches!(holder, Holder::Invited(_)));
    let is_public = game.status() == Status::Finished || game.public && !is_challenge;

    let public = Facet {
        visibility: Visibility::Public,
        status: game.status(),
        rule: game.play.position().rule(),
        counted: game.is_counted(),
        result: None,
    };
    let mut entries = Vec::new();
    for seat in Seat::ALL {
        let (own, other) = (game.holder(seat), game.holder(!seat));
        let visibility = match (own.is_seated(), other.is_seated()) {
            _ if is_public => Visibility::Public,
            (true, true) => Visibility::Private,
            (true, false) => Visibility::Challenger,
            (false, true) => Visibility::Challenged,
            (false, false) => Visibility::Proposed,
        };
        if let Some(owner) = own.name() {
            entries.push(Entry {
                owner: Some(owner),
                opponent: other.name(),
                facet: Facet { visibility, result: game.result_for(seat), ..public },
            });
        }
    }
    if is_public {
        entries.push(Entry { owner: None, opponent: None, facet: public });
    }
    entries
}

impl Scan<'_> {
    /// The facets that its entries can have and that match `filter`.
    pub fn facets(&self, filter: &GameFilter) -> impl Iterator<Item = Facet> {
        let mut facets = Vec::new();
        for &visibility in self.visible {
            for &status in visibility.statuses() {
                for (counted, result) in outcomes(status, self.owner.is_some()) {
                    facets.extend(Rule::ALL.map(|rule| Facet {
                        visibility,
                        status,
                        rule,
                        counted,
                        result,
                    }));
                }
            }
        }
        facets.into_iter().filter(|facet| filter.matches(*facet))
    }
}

impl Visibility {
    const fn statuses(self) -> &'static [Status] {
        match self {
            Self::Public => &[Status::Waiting, Status::Playing, Status::Finished, Status::Aborted],
            Self::Private => &[Status::Playing, Status::Aborted],
            Self::Challenger | Self::Challenged | Self::Proposed => {
                &[Status::Waiting, Status::Aborted]
            }
        }
    }
}

/// Whether an entry with this status may be counted, and with what result.
fn outcomes(status: Status, is_a_players: bool) -> Vec<(bool, Option<PlayerResult>)> {
    use PlayerResult::{Draw, Loss, Win};

    match status {
        Status::Aborted => vec![(false, None)],
        Status::Finished if is_a_players => {
            vec![(false, None), (true, Some(Win)), (true, Some(Loss)), (true, Some(Draw))]
        }
        Status::Waiting | Status::Playing | Status::Finished => vec![(false, None), (true, None)],
    }
}

impl GameFilter {
    fn matches(&self, facet: Facet) -> bool {
        self.status.is_none_or(|status| status == facet.status)
            && self.rule.is_none_or(|rule| rule == facet.rule)
            && self.counted.is_none_or(|counted| counted == facet.counted)
            && self.result.is_none_or(|result| Some(result) == facet.result)
    }

    /// Where the games are that match this filter and that `viewer` may see listed.
    pub fn scans<'a>(&'a self, viewer: Option<&'a Name>) -> Vec<Scan<'a>> {
        use Visibility::{Challenged, Challenger, Private, Proposed, Public};

        let (owner, opponent) = (self.player.as_ref(), self.opponent.as_ref());
        let public = Scan { owner, opponent, visible: &[Public] };
        let Some(viewer) = viewer else { return vec![public] };
        let own = Scan {
            owner: Some(viewer),
            opponent: None,
            visible: &[Private, Challenger, Challenged, Proposed],
        };
        match (owner, opponent) {
            (None, _) => vec![public, own],
            (Some(owner), None) if owner == viewer => vec![public, own],
            // A challenge is listed under its target's name only to them.
            (Some(owner), Some(_)) if owner == viewer => {
                vec![public, Scan { opponent, visible: &[Private, Challenged], ..own }]
            }
            (Some(_), Some(opponent)) if opponent != viewer => vec![public],
            (Some(_), _) => vec![
                public,
                Scan { owner, opponent: Some(viewer), visible: &[Private, Challenger] },
            ],
        }
    }
}
