//! The order of a function's blocks, and which dominate which.

use petgraph::algo::dominators::{Dominators, simple_fast};
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::{DfsPostOrder, Walker};

use super::{BlockId, Function};

pub struct Flow {
    /// The blocks that can be reached, each before those that it leads to, loops aside.
    pub order: Vec<BlockId>,
    ranks: Vec<usize>,
    dominators: Dominators<NodeIndex>,
}

fn block(node: NodeIndex) -> BlockId {
    BlockId(node.index() as u32)
}

impl Flow {
    pub fn of(function: &Function) -> Self {
        let mut graph = DiGraph::<(), ()>::new();
        let nodes: Vec<_> = function.blocks.iter().map(|_| graph.add_node(())).collect();
        for (from, own) in nodes.iter().zip(&function.blocks) {
            graph.extend_with_edges(own.end.edges().into_iter().map(|edge| (*from, nodes[edge.to.index()])));
        }
        let mut order: Vec<_> = DfsPostOrder::new(&graph, nodes[0]).iter(&graph).map(block).collect();
        order.reverse();
        let mut ranks = vec![usize::MAX; nodes.len()];
        order.iter().enumerate().for_each(|(rank, block)| ranks[block.index()] = rank);
        Self { order, ranks, dominators: simple_fast(&graph, nodes[0]) }
    }

    pub fn is_back_edge(&self, from: BlockId, to: BlockId) -> bool {
        self.ranks[to.index()] <= self.ranks[from.index()]
    }

    pub fn parent(&self, of: BlockId) -> Option<BlockId> {
        self.dominators.immediate_dominator(of.0.into()).map(block)
    }

    pub fn dominates(&self, above: BlockId, below: BlockId) -> bool {
        std::iter::successors(Some(below), |block| self.parent(*block)).any(|block| block == above)
    }

    /// Whether each loop has one way in, as every loop has that javac or scalac writes.
    pub fn is_reducible(&self, function: &Function) -> bool {
        self.order.iter().all(|from| {
            let edges = function[*from].end.edges();
            edges.iter().all(|edge| !self.is_back_edge(*from, edge.to) || self.dominates(edge.to, *from))
        })
    }
}
