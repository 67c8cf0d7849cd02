//! What the list of drafts says of each.

use hexloop_trace::Program;

use super::{DraftId, Drafts};

const EXCERPT_CHARACTERS: usize = 100;

#[derive(Clone, Debug, PartialEq)]
pub struct DraftSummary {
    pub id: DraftId,
    pub edited_at: u64,
    /// The name that the visitor has given it.
    pub name: Option<String>,
    /// The first line that does more than set the program up.
    pub first_line: String,
    /// A later line, which tells it from other drafts that start the same way.
    pub telling_line: Option<String>,
    pub file_names: Vec<String>,
    /// Its name, and the names and texts of its files, in lower case.
    searched: String,
}

impl DraftSummary {
    /// Whether each word of a query is somewhere in it, in any case.
    pub fn matches(&self, query: &str) -> bool {
        query.to_lowercase().split_whitespace().all(|word| self.searched.contains(word))
    }
}

impl Drafts<'_> {
    /// Every draft that can be read, the latest first.
    pub fn summaries(self) -> Vec<DraftSummary> {
        let drafts: Vec<_> = self.all().into_iter().filter_map(|draft| Some((draft.program()?, draft))).collect();
        let lines: Vec<_> = drafts.iter().map(|(program, _)| notable_lines(program)).collect();
        let mut summaries = Vec::new();
        for (index, (program, draft)) in drafts.iter().enumerate() {
            let first_line = lines[index].first().copied().unwrap_or(&program.files[0].name);
            let name = self.name(draft.id);
            let files = program.files.iter().flat_map(|file| [file.name.as_str(), &file.text]);
            summaries.push(DraftSummary {
                id: draft.id,
                edited_at: draft.edited_at,
                searched: files.chain(name.as_deref()).collect::<Vec<_>>().join("\n").to_lowercase(),
                name,
                first_line: excerpt(first_line),
                telling_line: telling_line(&lines, index).map(excerpt),
                file_names: program.files.iter().map(|file| file.name.clone()).collect(),
            });
        }
        summaries
    }
}

/// The entry file's first lines, less those that many programs share.
fn notable_lines(program: &Program) -> Vec<&str> {
    const LINES_COMPARED: usize = 40;
    let is_set_up = |line: &str| {
        ["import ", "#!", "'use strict'", "\"use strict\""].iter().any(|start| line.starts_with(start))
            || line.contains("= require(")
    };
    let lines = program.files[0].text.lines().map(str::trim);
    lines.filter(|line| line.contains(char::is_alphanumeric) && !is_set_up(line)).take(LINES_COMPARED).collect()
}

/// Of the later lines of one draft, the first that the fewest drafts with the same first line have.
fn telling_line<'a>(lines_of_all: &[Vec<&'a str>], index: usize) -> Option<&'a str> {
    const DRAFTS_COMPARED: usize = 20;
    let (first, later) = lines_of_all[index].split_first()?;
    let alike: Vec<_> =
        lines_of_all.iter().filter(|lines| lines.first() == Some(first)).take(DRAFTS_COMPARED).collect();
    later.iter().copied().min_by_key(|line| alike.iter().filter(|lines| lines.contains(line)).count())
}

fn excerpt(line: &str) -> String {
    line.chars().take(EXCERPT_CHARACTERS).collect()
}
