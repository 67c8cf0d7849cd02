//! Which panes show, and how large the visitor has made them.

use std::ops::RangeInclusive;

const HIDDEN: &str = "hidden";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pane {
    Code,
    Variables,
    Loop,
    Promises,
    Result,
    Timeline,
}

impl Pane {
    pub const ALL: [Self; 6] = [Self::Code, Self::Variables, Self::Loop, Self::Promises, Self::Result, Self::Timeline];

    /// Its name in storage, in messages and in the styles.
    pub fn key(self) -> &'static str {
        match self {
            Self::Code => "code",
            Self::Variables => "variables",
            Self::Loop => "loop",
            Self::Promises => "promises",
            Self::Result => "result",
            Self::Timeline => "timeline",
        }
    }

    pub(crate) fn name_in_links(self) -> &'static str {
        if self == Self::Result { "output" } else { self.key() }
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|pane| pane.name_in_links() == name || pane.key() == name)
    }

    /// The pane that it is a part of.
    pub fn holder(self) -> Option<Self> {
        match self {
            Self::Variables => Some(Self::Code),
            Self::Promises => Some(Self::Loop),
            _ => None,
        }
    }

    /// Whether it shows in an embed that names these panes. With none named, all but the timeline do.
    pub fn is_embedded_with(self, named: &[Self]) -> bool {
        if named.is_empty() {
            return self != Self::Timeline;
        }
        named.iter().any(|&pane| pane == self || pane.holder() == Some(self))
    }

    /// The sizes that it may take, in percent of what holds it. The largest leave room for the loop.
    pub fn sizes(self) -> RangeInclusive<u32> {
        match self {
            Self::Code => 15..=50,
            Self::Result => 12..=35,
            Self::Timeline => 6..=45,
            Self::Variables | Self::Loop | Self::Promises => 12..=70,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Panes {
    hidden: [bool; Pane::ALL.len()],
    sizes: [Option<u32>; Pane::ALL.len()],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrange {
    Toggle(Pane),
    /// None lets the page choose.
    Resize(Pane, Option<u32>),
    Reset,
}

impl Panes {
    pub fn is_hidden(&self, pane: Pane) -> bool {
        self.hidden[pane as usize]
    }

    /// None until the visitor has dragged it.
    pub fn size(&self, pane: Pane) -> Option<u32> {
        self.sizes[pane as usize]
    }

    pub(crate) fn arrange(&mut self, change: Arrange) {
        match change {
            Arrange::Toggle(pane) => self.hidden[pane as usize] = !self.is_hidden(pane),
            Arrange::Resize(pane, size) => {
                let allowed = pane.sizes();
                self.sizes[pane as usize] = size.map(|size| size.clamp(*allowed.start(), *allowed.end()));
            }
            Arrange::Reset => *self = Self::default(),
        }
    }

    /// Such as `code=40 timeline=hidden`.
    pub(crate) fn to_stored(self) -> String {
        let mut entries = Vec::new();
        for pane in Pane::ALL {
            entries.extend(self.size(pane).map(|size| format!("{}={size}", pane.key())));
            entries.extend(self.is_hidden(pane).then(|| format!("{}={HIDDEN}", pane.key())));
        }
        entries.join(" ")
    }

    /// Entries that it does not know are passed over.
    pub(crate) fn from_stored(text: &str) -> Self {
        let mut panes = Self::default();
        for (key, value) in text.split(' ').filter_map(|entry| entry.split_once('=')) {
            match Pane::ALL.into_iter().find(|pane| pane.key() == key) {
                Some(pane) if value == HIDDEN => panes.hidden[pane as usize] = true,
                Some(pane) => panes.arrange(Arrange::Resize(pane, value.parse().ok())),
                None => {}
            }
        }
        panes
    }
}
