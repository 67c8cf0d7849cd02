//! Converts the parser's byte offsets to the UTF-16 offsets, lines and columns that editors use.

use hexloop_trace::Span;

#[derive(Clone, Copy)]
struct Place {
    offset: u32,
    line: u32,
    column: u32,
}

/// Locates all of `spans` in one pass over `text`.
pub fn locate(text: &str, spans: &[oxc_span::Span]) -> Vec<Span> {
    let mut wanted: Vec<_> = spans.iter().flat_map(|span| [span.start as usize, span.end as usize]).zip(0..).collect();
    wanted.sort_unstable();

    let mut here = Place { offset: 0, line: 1, column: 1 };
    let mut places = vec![here; wanted.len()];
    let mut characters = text.char_indices().peekable();
    for (byte, slot) in wanted {
        while let Some((at, character)) = characters.next_if(|&(at, _)| at < byte) {
            let width = character.len_utf16() as u32;
            here.offset += width;
            if character == '\n' || (character == '\r' && !text[at..].starts_with("\r\n")) {
                here.line += 1;
                here.column = 1;
            } else {
                here.column += width;
            }
        }
        places[slot] = here;
    }
    let span = |[start, end]: &[Place; 2]| Span {
        start: start.offset,
        end: end.offset,
        line: start.line,
        column: start.column,
    };
    places.as_chunks().0.iter().map(span).collect()
}
