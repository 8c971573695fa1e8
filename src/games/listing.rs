//! Which lists a game is in, and who may see it there. Each player has a list, and one is everyone's.

use gomoku_rules::{Rule, Seat, Timestamp};

use super::{Game, Holder, Status, TournamentId};
use crate::{players::PlayerId, stats::PlayerResult};

#[derive(Debug, Clone, Default)]
pub struct GameFilter {
    pub player: Option<PlayerId>,
    /// Of `player`.
    pub opponent: Option<PlayerId>,
    /// For `player`.
    pub result: Option<PlayerResult>,
    pub status: Option<Status>,
    pub rule: Option<Rule>,
    pub counted: Option<bool>,
    pub rated: Option<bool>,
    pub tournament: Option<TournamentId>,
    /// The earliest time of creation.
    pub since: Option<Timestamp>,
    /// The first that is too late.
    pub until: Option<Timestamp>,
    /// Whether it is `player`'s turn.
    pub to_act: Option<bool>,
    /// Only games that are waiting or playing.
    pub live: bool,
    /// With the files that `player` has imported, if they are the viewer.
    pub with_imports: bool,
}

/// How far a game has gone public, as one of its lists has it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Visibility {
    /// It is finished and has no private player, or is public and no challenge.
    Public,
    /// Both players have taken their seats.
    Private,
    /// The list's owner has taken their seat, and the other side has not.
    Challenger,
    /// The other side has, and the list's owner has not.
    Challenged,
    /// Neither has.
    Proposed,
    /// The list's owner imported it.
    Imported,
}

/// All that a filter can ask of an entry, apart from who plays, where and when. There are few enough to try each.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Facet {
    pub visibility: Visibility,
    pub status: Status,
    pub rule: Rule,
    pub counted: bool,
    pub rated: bool,
    /// For the list's owner.
    pub result: Option<PlayerResult>,
}

/// A game's entry in one list.
pub struct Entry {
    /// None for everyone's list.
    pub owner: Option<PlayerId>,
    pub opponent: Option<PlayerId>,
    pub facet: Facet,
}

/// The part of one list that a viewer may see.
pub struct Scan {
    pub owner: Option<PlayerId>,
    pub opponent: Option<PlayerId>,
    pub visible: &'static [Visibility],
}

/// `is_hidden` is [`Game::is_hidden`], for the players as they now are.
pub fn entries(game: &Game, is_hidden: bool) -> Vec<Entry> {
    let is_unlisted = game.imported && !game.public;
    let mut entries = if is_unlisted { Vec::new() } else { seat_entries(game, is_hidden) };
    if game.imported
        && let Some(maker) = &game.created_by
        && !entries.iter().any(|entry| entry.owner == Some(maker.id))
    {
        let facet = Facet::of(game, Visibility::Imported);
        entries.push(Entry { owner: Some(maker.id), opponent: None, facet });
    }
    entries
}

/// Those of its players, and that of everyone's list.
fn seat_entries(game: &Game, is_hidden: bool) -> Vec<Entry> {
    // Nobody can put a player's name before the public by challenging them.
    let is_challenge = game.holders.iter().any(|holder| matches!(holder, Holder::Invited(_)));
    let is_public = game.status() == Status::Finished && !is_hidden || game.public && !is_challenge;

    let public = Facet::of(game, Visibility::Public);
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
        if let Some(owner) = own.player() {
            entries.push(Entry {
                owner: Some(owner.id),
                opponent: other.id(),
                facet: Facet { visibility, result: game.result_for(seat), ..public },
            });
        }
    }
    if is_public {
        entries.push(Entry { owner: None, opponent: None, facet: public });
    }
    entries
}

impl Facet {
    fn of(game: &Game, visibility: Visibility) -> Self {
        let rule = game.play.position().rule();
        Self {
            visibility,
            status: game.status(),
            rule,
            counted: game.is_counted(),
            rated: game.rated,
            result: None,
        }
    }
}

impl Scan {
    /// The facets that its entries can have and that match `filter`.
    pub fn facets(&self, filter: &GameFilter) -> impl Iterator<Item = Facet> {
        let mut facets = Vec::new();
        for &visibility in self.visible {
            for &status in visibility.statuses() {
                for (counted, result) in outcomes(status, self.owner.is_some()) {
                    let facet =
                        |rule, rated| Facet { visibility, status, rule, counted, rated, result };
                    facets.extend(Rule::ALL.map(|rule| facet(rule, false)));
                    // A rated game is counted unless it is aborted.
                    if counted || status == Status::Aborted {
                        facets.extend(Rule::ALL.map(|rule| facet(rule, true)));
                    }
                }
            }
        }
        facets.into_iter().filter(|facet| filter.matches(*facet))
    }
}

impl Visibility {
    const fn statuses(self) -> &'static [Status] {
        match self {
            Self::Public | Self::Imported => {
                &[Status::Waiting, Status::Playing, Status::Finished, Status::Aborted]
            }
            Self::Private => &[Status::Playing, Status::Finished, Status::Aborted],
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
    pub fn games_of(player: PlayerId) -> Self {
        Self { player: Some(player), with_imports: true, ..Self::default() }
    }

    pub fn live_games_of(player: PlayerId) -> Self {
        Self { live: true, ..Self::games_of(player) }
    }

    /// What the index cannot tell: whose turn it is, and that a player has only just become private.
    pub fn admits(&self, game: &Game, viewer: Option<PlayerId>) -> bool {
        let to_act = game.seat_to_act().and_then(|seat| game.holder(seat).id());
        self.to_act.is_none_or(|wanted| wanted == (to_act == self.player))
            && (!game.is_hidden() || viewer.is_some_and(|viewer| game.seat_of(viewer).is_some()))
    }

    fn matches(&self, facet: Facet) -> bool {
        if self.live && !matches!(facet.status, Status::Waiting | Status::Playing) {
            return false;
        }
        if self.to_act == Some(true) && facet.status != Status::Playing {
            return false;
        }
        self.status.is_none_or(|status| status == facet.status)
            && self.rule.is_none_or(|rule| rule == facet.rule)
            && self.counted.is_none_or(|counted| counted == facet.counted)
            && self.rated.is_none_or(|rated| rated == facet.rated)
            && self.result.is_none_or(|result| Some(result) == facet.result)
    }

    /// Where the games are that match this filter and that `viewer` may see listed.
    pub fn scans(&self, viewer: Option<PlayerId>) -> Vec<Scan> {
        use Visibility::{Challenged, Challenger, Imported, Private, Proposed, Public};

        let (owner, opponent) = (self.player, self.opponent);
        let public = Scan { owner, opponent, visible: &[Public] };
        let Some(viewer) = viewer else { return vec![public] };
        let own = Scan {
            owner: Some(viewer),
            opponent: None,
            visible: if self.with_imports {
                &[Private, Challenger, Challenged, Proposed, Imported]
            } else {
                &[Private, Challenger, Challenged, Proposed]
            },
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
