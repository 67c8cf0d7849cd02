//! The colours of chains. Each keeps its own in the queues, the cards, the timeline and the output.

use hexloop_trace::{ChainId, Maker, Trace};

/// `web/styles/theme.css` has as many.
const COLOURS: usize = 6;

#[derive(Clone, Debug, Default)]
pub struct ChainColours {
    colours: Vec<Option<u8>>,
    /// How many chains have one.
    pub count: usize,
}

impl ChainColours {
    /// Colours go round among the chains that run code or take a turn in a queue. A lone promise gets none.
    pub fn of(trace: &Trace) -> Self {
        let is_call = |head| matches!(trace.promise(head).maker, Maker::Call(_));
        let mut works: Vec<_> = trace.chains.iter().map(|chain| is_call(chain.head)).collect();
        for chain in trace.tasks.iter().filter_map(|task| task.chain) {
            works[chain as usize] = true;
        }
        let mut this = Self::default();
        for works in works {
            this.colours.push(works.then_some((this.count % COLOURS) as u8));
            this.count += usize::from(works);
        }
        this
    }

    pub fn colour(&self, chain: Option<ChainId>) -> Option<u8> {
        *self.colours.get(chain? as usize)?
    }
}
