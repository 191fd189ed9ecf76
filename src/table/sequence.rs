//! Columns whose cells are runs of steps, and the folding of a wide table's monthly columns into one.

use super::{Column, Folding, Kind, Steps, Table};
use crate::base::limits;
use crate::base::options::invalid;
use crate::base::problem::Result;
use crate::cells::Notation;

impl Steps {
    /// Where each row's steps start and end.
    pub fn spans(&self) -> impl Iterator<Item = [u32; 2]> {
        std::iter::once(&0).chain(&self.ends).zip(&self.ends).map(|(&start, &end)| [start, end])
    }

    /// Whether every row has the same number of steps, and no channel ever varies.
    pub fn is_constant(&self) -> bool {
        self.spans().all(|[start, end]| end - start == self.ends[0])
            && self.table.columns.iter().all(|channel| channel.kind == Kind::Constant)
    }

    /// The sequence as a column. Its plain cells are the numbers of steps.
    pub fn into_column(self, name: String) -> Column {
        let lengths = Column::of_numbers(
            name,
            self.spans().map(|[start, end]| if end > start { f64::from(end - start) } else { f64::NAN }),
        );
        Column { kind: Kind::Sequence, steps: Some(Box::new(self)), ..lengths }
    }

    /// Folds columns of `table`. Months in which a customer has nothing yet are not steps.
    pub fn fold(table: &Table, name: &str, folding: &Folding) -> Result<Self> {
        let sources = folding
            .values()
            .map(|names| names.iter().map(|name| table.column(name)).collect())
            .collect::<Result<Vec<Vec<_>>>>()?;
        let length = sources.first().map_or(0, Vec::len);
        if length == 0 || sources.iter().any(|columns| columns.len() != length) {
            return Err(invalid(
                &format!("sequences.{name}"),
                "expected one or more channels, each with the same number of columns",
            ));
        }
        limits::STEPS.check(length)?;
        let (mut steps, mut ends) = (Vec::new(), Vec::new());
        for row in 0..table.rows {
            steps.extend(
                (0..length)
                    .skip_while(|&step| sources.iter().all(|columns| columns[step].codes.get(row) == 0))
                    .map(|step| (row as u32, step as u32)),
            );
            ends.push(steps.len() as u32);
        }
        let channel = |(name, columns): (&String, &Vec<&Column>)| {
            let places = steps.iter().map(|&(row, step)| (row as usize, step as usize));
            if columns.iter().all(|column| {
                column.distinct == 0 || matches!(column.notation, Notation::Number(..) | Notation::YesNo)
            }) {
                let values: Vec<_> = columns.iter().map(|column| column.values(column.notation)).collect();
                return Column::of_numbers(
                    name.clone(),
                    places.map(|(row, step)| values[step][columns[step].codes.get(row)]),
                );
            }
            Column::of_texts(
                name.clone(),
                Kind::Category,
                Notation::Text,
                places.map(|(row, step)| columns[step].text(row)),
            )
        };
        Ok(Self {
            table: Table::new(steps.len(), folding.keys().zip(&sources).map(channel).collect()),
            ends,
            folding: folding.clone(),
        })
    }
}
