//! Events by topic. A topic has a key and a rising version, as a game does. Where a key has no
//! version, as with a player, its events go to mailboxes.

mod mailboxes;
mod relay;
mod streams;
mod topics;

pub use mailboxes::{Mail, Mailbox, Mailboxes};
pub use relay::relay;
pub use streams::{Slot, Streams, TooManyStreams};
pub use topics::{Event, Subscription, Topics};
