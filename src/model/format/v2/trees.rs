//! The stored learners that read bins: trees, as a few long arrays, and curves.

use serde::{Deserialize, Serialize};

use super::storage::{Array, Reader, Real, Writer, read_all};
use crate::learners::trees::{Ensemble, Node, Rule, Tree};
use crate::learners::{self, trees};

const LEAF: u8 = 0;
const ABOVE: u8 = 1;
const ABOVE_OR_BLANK: u8 = 2;
const AMONG: u8 = 3;

/// The nodes of all the trees, each tree in breadth-first order, which implies the places of the children.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Trees {
    base: Real,
    start: Option<Curves>,
    link: Link,
    /// By tree, its number of nodes.
    sizes: Array<u32>,
    /// By node.
    kinds: Array<u8>,
    /// By split, each in `input_bytes` bytes.
    inputs: Array<u8>,
    input_bytes: usize,
    /// By split on a number.
    bins: Array<u8>,
    /// By split on a category.
    levels: Array<u32>,
    /// By leaf.
    values: Array<f32>,
    covers: Array<f32>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Link {
    LogOdds,
    Probability { edge: Real },
}

#[derive(Serialize, Deserialize)]
pub struct Curves {
    intercept: Real,
    curves: Vec<Array<f32>>,
}

/// The arrays of [`Trees`] as they are filled.
#[derive(Default)]
struct NodeWriter {
    kinds: Vec<u8>,
    inputs: Vec<u32>,
    bins: Vec<u8>,
    levels: Vec<u32>,
    values: Vec<f32>,
    covers: Vec<f32>,
}

/// What is left to read of the arrays of [`Trees`].
struct NodeReader<'a> {
    kinds: &'a [u8],
    inputs: &'a [u8],
    input_bytes: usize,
    bins: &'a [u8],
    levels: &'a [u8],
    values: &'a [u8],
    covers: &'a [u8],
}

impl Trees {
    pub fn write(ensemble: &Ensemble, file: &mut Writer) -> Self {
        let Ensemble { base, start, trees, link } = ensemble;
        file.require("learner/trees");
        let sizes: Vec<_> = trees.iter().map(|tree| tree.nodes.len() as u32).collect();
        let mut nodes = NodeWriter::default();
        trees.iter().flat_map(|tree| &tree.nodes).for_each(|&node| nodes.push(node));
        let last_input = nodes.inputs.iter().max().unwrap_or(&0);
        let input_bytes = last_input.checked_ilog(256).unwrap_or(0) as usize + 1;
        let inputs: Vec<_> =
            nodes.inputs.iter().flat_map(|input| input.to_le_bytes().into_iter().take(input_bytes)).collect();
        Self {
            base: Real::of_single(*base),
            start: start.as_ref().map(|curves| Curves::write(curves, file)),
            link: Link::write(*link),
            sizes: file.array(&sizes),
            kinds: file.array(&nodes.kinds),
            inputs: file.array(&inputs),
            input_bytes,
            bins: file.array(&nodes.bins),
            levels: file.array(&nodes.levels),
            values: file.array(&nodes.values),
            covers: file.array(&nodes.covers),
        }
    }

    pub fn read(self, file: &Reader) -> Option<Ensemble> {
        let mut nodes = NodeReader {
            kinds: file.bytes(self.kinds)?,
            inputs: file.bytes(self.inputs)?,
            input_bytes: Some(self.input_bytes).filter(|bytes| (1..=4).contains(bytes))?,
            bins: file.bytes(self.bins)?,
            levels: file.bytes(self.levels)?,
            values: file.bytes(self.values)?,
            covers: file.bytes(self.covers)?,
        };
        let trees = read_all(file.array(self.sizes)?, |size| nodes.tree(size as usize))?;
        let start = match self.start {
            Some(curves) => Some(curves.read(file)?),
            None => None,
        };
        nodes.is_spent().then(|| Ensemble { base: self.base.single(), start, trees, link: self.link.read() })
    }
}

impl NodeWriter {
    fn push(&mut self, node: Node) {
        match node {
            Node::Leaf { value, cover } => {
                self.kinds.push(LEAF);
                self.values.push(value);
                self.covers.push(cover);
            }
            Node::Split { input, rule, left: _ } => {
                self.inputs.push(input);
                match rule {
                    Rule::Above(bin) | Rule::AboveOrBlank(bin) => self.bins.push(bin),
                    Rule::Among(levels) => self.levels.push(levels),
                }
                self.kinds.push(match rule {
                    Rule::Above(_) => ABOVE,
                    Rule::AboveOrBlank(_) => ABOVE_OR_BLANK,
                    Rule::Among(_) => AMONG,
                });
            }
        }
    }
}

impl NodeReader<'_> {
    fn tree(&mut self, size: usize) -> Option<Tree> {
        // The size is not trusted with an allocation until the leaves that it implies are known to be there.
        let kinds = self.kinds.split_off(..size).filter(|_| size / 2 < self.values.len() / 4)?;
        let mut nodes = Vec::with_capacity(size);
        let mut left = 1;
        for &kind in kinds {
            let rule = match kind {
                LEAF => {
                    let value = f32::from_le_bytes(take(&mut self.values)?);
                    nodes.push(Node::Leaf { value, cover: f32::from_le_bytes(take(&mut self.covers)?) });
                    continue;
                }
                ABOVE => Rule::Above(*self.bins.split_off_first()?),
                ABOVE_OR_BLANK => Rule::AboveOrBlank(*self.bins.split_off_first()?),
                AMONG => Rule::Among(u32::from_le_bytes(take(&mut self.levels)?)),
                _ => return None,
            };
            let bytes = self.inputs.split_off(..self.input_bytes)?;
            let input = bytes.iter().rfold(0, |higher, &byte| higher << 8 | u32::from(byte));
            nodes.push(Node::Split { input, rule, left });
            left += 2;
        }
        (left as usize == size).then_some(Tree { nodes })
    }

    fn is_spent(&self) -> bool {
        [self.kinds, self.inputs, self.bins, self.levels, self.values, self.covers]
            .iter()
            .all(|rest| rest.is_empty())
    }
}

/// Takes the first four of `bytes`.
#[inline]
fn take(bytes: &mut &[u8]) -> Option<[u8; 4]> {
    let (first, rest) = bytes.split_first_chunk()?;
    *bytes = rest;
    Some(*first)
}

impl Link {
    pub fn write(link: trees::Link) -> Self {
        match link {
            trees::Link::LogOdds => Self::LogOdds,
            trees::Link::Probability(edge) => Self::Probability { edge: Real(edge) },
        }
    }

    pub fn read(self) -> trees::Link {
        match self {
            Self::LogOdds => trees::Link::LogOdds,
            Self::Probability { edge } => trees::Link::Probability(edge.0),
        }
    }
}

impl Curves {
    pub fn write(learners::Curves { intercept, curves }: &learners::Curves, file: &mut Writer) -> Self {
        file.require("learner/curves");
        Self { intercept: Real(*intercept), curves: curves.iter().map(|curve| file.array(curve)).collect() }
    }

    pub fn read(self, file: &Reader) -> Option<learners::Curves> {
        let curves = read_all(self.curves, |curve| file.array(curve))?;
        Some(learners::Curves { intercept: self.intercept.0, curves })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn inputs_of_any_width_survive() {
        for input in [0, 255, 256, 65_535, 65_536, 1 << 24] {
            let leaf = Node::Leaf { value: 0.5, cover: 2.0 };
            let nodes = vec![Node::Split { input, rule: Rule::Above(3), left: 1 }, leaf, leaf];
            let ensemble =
                Ensemble { base: 0.0, start: None, trees: vec![Tree { nodes }], link: trees::Link::LogOdds };
            let mut file = Writer::default();
            let stored = Trees::write(&ensemble, &mut file);
            let again = stored.read(&Reader::new(&file.into_arrays())).unwrap();
            assert_eq!(format!("{again:?}"), format!("{ensemble:?}"));
        }
    }
}
