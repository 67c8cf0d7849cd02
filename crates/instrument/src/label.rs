//! One-line names for sites.

const MAX_CHARACTERS: usize = 60;

/// The start of `source` on one line, without a final semicolon.
pub fn excerpt(source: &str) -> String {
    let mut label = String::with_capacity(source.len().min(MAX_CHARACTERS + 2));
    let mut characters = source.trim().trim_end_matches(';').chars().peekable();
    for _ in 0..MAX_CHARACTERS {
        match characters.next() {
            Some(space) if space.is_whitespace() => {
                while characters.next_if(|next| next.is_whitespace()).is_some() {}
                label.push(' ');
            }
            Some(character) => label.push(character),
            None => break,
        }
    }
    if characters.peek().is_some() {
        label.pop();
        label.push('…');
    }
    if label.is_empty() { ";".to_owned() } else { label }
}
