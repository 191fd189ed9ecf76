//! Text whose columns are lined up with spaces, so that cells may hold spaces or be blank.

/// The character positions at which the second and later columns start.
#[derive(Clone, Debug, PartialEq)]
pub struct Gutters(Vec<usize>);

impl Gutters {
    /// Finds the positions that are blank in every line of `sample`, any title aside.
    pub fn find(sample: &str) -> Option<Self> {
        let lines: Vec<Vec<char>> = sample
            .split(['\n', '\r'])
            .filter(|line| !is_rule(line))
            .map(|line| line.chars().collect())
            .collect();
        let blank_at = |line: &[char], at: usize| line.get(at).is_none_or(|&c| c == ' ');
        let mut top = (lines.len() / 2).min(8);
        let width = lines.iter().map(Vec::len).max()?;
        let mut blank: Vec<bool> =
            (0..width).map(|at| lines[top..].iter().all(|line| blank_at(line, at))).collect();
        let starts = |blank: &[bool]| {
            (1..width)
                .filter(|&at| blank[at - 1] && !blank[at] && blank[..at].contains(&false))
                .collect::<Vec<_>>()
        };
        // The header is the highest line that leaves most gaps open and reaches the last column; a title does not.
        while top > 0 {
            let narrowed: Vec<bool> =
                (0..width).map(|at| blank[at] && blank_at(&lines[top - 1], at)).collect();
            let open = starts(&narrowed);
            if open.len() * 2 <= starts(&blank).len()
                || open.last().is_some_and(|&last| top < lines.len() / 2 && lines[top - 1].len() <= last / 2)
            {
                break;
            }
            (blank, top) = (narrowed, top - 1);
        }
        // A gap inside every value, as in "5 days", has no name of its own above it.
        let all = starts(&blank);
        let ends = all.iter().skip(1).chain([&width]);
        let named =
            all.iter().zip(ends).filter(|&(&start, &end)| (start..end).any(|at| !blank_at(&lines[top], at)));
        let starts: Vec<_> = named.map(|(&start, _)| start).collect();
        (!starts.is_empty()).then_some(Self(starts))
    }

    /// The places of the cells of `line`. A value that crosses a gap is never cut, so its row comes out a cell short.
    pub fn cut(&self, line: &str) -> Vec<std::ops::Range<usize>> {
        let mut cells = Vec::with_capacity(self.0.len() + 1);
        if is_rule(line) {
            return cells;
        }
        let offsets: Vec<_> = line.char_indices().map(|(offset, _)| offset).collect();
        let mut from = 0;
        for &start in &self.0 {
            let to = offsets.get(start).copied().unwrap_or(line.len());
            if to == line.len() || line[..to].ends_with(' ') || line[to..].starts_with(' ') {
                cells.push(from..to);
                from = to;
            }
        }
        cells.push(from..line.len());
        cells
    }
}

/// Whether the line is empty or only underlines the header.
fn is_rule(line: &str) -> bool {
    line.chars().all(|c| " -=".contains(c))
}
