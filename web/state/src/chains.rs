//! The colours of chains. Each keeps its own in the queues, the cards, the timeline and the output.

use hexloop_trace::{ChainId, Maker, Trace};

/// `web/styles/theme.css` has as many.
const COLOURS: u8 = 6;

#[derive(Clone, Debug, Default)]
pub struct ChainColours {
    colours: Vec<Option<u8>>,
    /// Whether several chains print, so that the output has to tell them apart.
    pub several_print: bool,
}

impl ChainColours {
    /// Colours go round among the chains that run code or take a turn in a queue. A lone promise gets none.
    pub fn of(trace: &Trace) -> Self {
        let is_call = |head| matches!(trace.promise(head).maker, Maker::Call(_));
        let mut works: Vec<_> = trace.chains.iter().map(|chain| is_call(chain.head)).collect();
        for chain in trace.tasks.iter().filter_map(|task| task.chain) {
            works[chain as usize] = true;
        }
        let mut palette = (0..COLOURS).cycle();
        let colours = works.into_iter().map(|works| if works { palette.next() } else { None }).collect();
        let mut printers = trace.output.iter().filter_map(|write| trace.chain_at(write.step?));
        let first = printers.next();
        Self { colours, several_print: printers.any(|chain| Some(chain) != first) }
    }

    pub fn colour(&self, chain: Option<ChainId>) -> Option<u8> {
        *self.colours.get(chain? as usize)?
    }
}
