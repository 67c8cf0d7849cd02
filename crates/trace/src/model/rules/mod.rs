//! Every difference between Node versions, as one table. Code asks for a rule, never for a version.
//!
//! The columns are Node 10, 18, 20, 22, 24 and 26. Node 10 has its own order of callbacks, and Node 18's library.

use serde::{Deserialize, Serialize};

use crate::NodeVersion;

const Y: bool = true;
const N: bool = false;

macro_rules! rule_table {
    (
        event_loop { $($(#[$loop_doc:meta])* $loop_name:ident: $loop_type:ty = $loop_values:expr;)* }
        $([$topic:ident] $($(#[$doc:meta])* $name:ident: $type:ty = $values:expr;)*)*
    ) => {
        /// The rules that the loop's core reads. They are few, since the search copies and hashes them with the core.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct LoopRules {
            $($(#[$loop_doc])* pub $loop_name: $loop_type,)*
        }

        /// How one version of Node behaves. The JavaScript layer sees the same fields in camel case.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
        #[serde(rename_all = "camelCase")]
        pub struct Rules {
            $($(#[$loop_doc])* pub $loop_name: $loop_type,)*
            $($($(#[$doc])* pub $name: $type,)*)*
        }

        pub(super) const ROWS: &[Row] = &[
            $(Row { name: stringify!($loop_name), topic: RuleTopic::Loop },)*
            $($(Row { name: stringify!($name), topic: RuleTopic::$topic },)*)*
        ];

        impl Rules {
            /// These rules, with one row as `other` has it.
            pub fn with(mut self, row: RuleId, other: &Self) -> Self {
                match row.name() {
                    $(stringify!($loop_name) => self.$loop_name = other.$loop_name,)*
                    $($(stringify!($name) => self.$name = other.$name,)*)*
                    name => unreachable!("{name} is listed, so it is a row"),
                }
                self
            }

            pub fn of_loop(&self) -> LoopRules {
                LoopRules { $($loop_name: self.$loop_name,)* }
            }
        }

        impl NodeVersion {
            pub fn rules(self) -> Rules {
                Rules { $($loop_name: self.pick::<$loop_type>($loop_values),)* $($($name: self.pick::<$type>($values),)*)* }
            }
        }
    };
}

#[macro_use]
mod event_loop;
mod library;

use library::ROWS;
pub use library::{LoopRules, Rules};

/// One row of the table. Its number may change from one release of Hexloop to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RuleId(u16);

/// The part of Node that a row is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RuleTopic {
    Loop,
    Language,
    Process,
    Globals,
    Events,
    Modules,
    Formatting,
    Utilities,
    Files,
    Streams,
    Network,
}

struct Row {
    name: &'static str,
    topic: RuleTopic,
}

impl RuleId {
    /// The loop's come first.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..ROWS.len() as u16).map(Self)
    }

    /// The name of its field in [`Rules`].
    pub fn name(self) -> &'static str {
        ROWS[usize::from(self.0)].name
    }

    pub fn topic(self) -> RuleTopic {
        ROWS[usize::from(self.0)].topic
    }

    pub fn differs(self, one: &Rules, other: &Rules) -> bool {
        one.with(self, other) != *one
    }
}

impl NodeVersion {
    fn pick<T: Copy>(self, row: [T; Self::ALL.len()]) -> T {
        row[Self::ALL.iter().position(|&version| version == self).expect("ALL lists every version")]
    }
}
