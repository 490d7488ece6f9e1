//! The stages of machine IR, and the machine code. That is disassembled, so the page shows what the bytes mean.

use iced_x86::{Decoder, DecoderOptions, Formatter, Instruction, IntelFormatter, Mnemonic, OpKind};
use landfall_codegen::{ListedBlock, ListedInst, TracedCode};
use landfall_ir::*;
use rustc_hash::FxHashMap;

use crate::identity::Identities;
use crate::stage::{Form, Funclet, Line, Node, Stage};

pub fn stages(m: &Module, code: &TracedCode, identities: &Identities) -> [Stage; 3] {
    let stage = |name, header: &str, blocks| Stage {
        name,
        form: Form::Machine,
        header: header.into(),
        blocks,
        remarks: Vec::new(),
        replaced: Vec::new(),
    };
    let mut encoded = nodes(&code.allocated, identities);
    disassemble(m, code, &mut encoded);
    [
        stage("select", "Machine IR, in virtual registers", nodes(&code.selected, identities)),
        stage("allocate", "Machine IR, with its registers and its order", nodes(&code.allocated, identities)),
        stage("encode", &format!("Machine code, {} bytes", code.bytes.len()), encoded),
    ]
}

fn nodes(blocks: &[ListedBlock], identities: &Identities) -> Vec<Node> {
    let positions: FxHashMap<u32, usize> = blocks.iter().map(|block| block.number).zip(0..).collect();
    let line = |inst: &ListedInst| Line {
        identity: inst.tag.checked_sub(1).and_then(|id| identities.of_inst(Inst::from_u32(id))),
        text: inst.text.clone(),
        depth: inst.depth,
        ..Line::default()
    };
    let node = |block: &ListedBlock| Node {
        name: format!("b{}", block.number),
        // Selection leaves each block its number, and later ones are new.
        identity: identities.of_block(Block::from_u32(block.number)),
        funclet: block.funclet.and_then(|first| positions.get(&first)).map(|&position| Funclet::At(position)),
        is_endless: false,
        edges: block.edges.iter().filter_map(|&(to, unwinds)| Some((*positions.get(&to)?, unwinds))).collect(),
        lines: block.insts.iter().map(line).collect(),
    };
    blocks.iter().map(node).collect()
}

/// Puts the machine code of each block in place of its machine IR.
fn disassemble(m: &Module, code: &TracedCode, nodes: &mut [Node]) {
    let mut decoder = Decoder::new(m.target.word_bits(), &code.bytes, DecoderOptions::NONE);
    let (mut decoded, mut names) = (Vec::new(), Names::default());
    while decoder.can_decode() {
        let instruction = decoder.decode();
        names.add(code, &instruction, decoder.get_constant_offsets(&instruction).displacement_offset());
        decoded.push(instruction);
    }
    let mut formatter = IntelFormatter::with_options(Some(Box::new(names)), None);
    let options = formatter.options_mut();
    options.set_space_after_operand_separator(true);
    options.set_show_branch_size(false);
    options.set_uppercase_hex(false);
    options.set_hex_prefix("0x");
    options.set_hex_suffix("");

    let sources: Vec<Vec<Line>> = nodes.iter_mut().map(|node| std::mem::take(&mut node.lines)).collect();
    for instruction in &decoded {
        let (start, end) = (instruction.ip() as u32, instruction.next_ip() as u32);
        let position = code.allocated.partition_point(|block| block.offset <= start) - 1;
        let source = code.allocated[position].insts.partition_point(|inst| inst.offset <= start).checked_sub(1);
        // Prologues and padding are made for no instruction.
        let source = source.filter(|_| instruction.mnemonic() != Mnemonic::Nop).map(|index| &sources[position][index]);
        let mut line = Line { text: String::new(), ..source.cloned().unwrap_or_default() };
        formatter.format(instruction, &mut line.text);
        line.encoding = Some((start, code.bytes[start as usize..end as usize].into()));
        line.roots =
            code.roots.binary_search_by_key(&end, |roots| roots.0).ok().map(|found| code.roots[found].1.clone());
        nodes[position].lines.push(line);
    }
}

/// What to show for an address, by the offset of its instruction and by whether it is in a memory operand.
#[derive(Default)]
struct Names(FxHashMap<(u64, bool), String>);

impl Names {
    fn add(&mut self, code: &TracedCode, instruction: &Instruction, displacement_at: usize) {
        let (start, end) = (instruction.ip() as u32, instruction.next_ip() as u32);
        let is_branch = matches!(instruction.op0_kind(), OpKind::NearBranch32 | OpKind::NearBranch64);
        // Of the blocks at one offset, only the last has any code.
        let target = instruction.near_branch_target() as u32;
        let block = code.allocated[..code.allocated.partition_point(|block| block.offset <= target)].last();
        if let Some(block) = block.filter(|block| is_branch && block.offset == target) {
            self.0.insert((start.into(), false), format!("b{}", block.number));
        }
        let first = code.relocations.partition_point(|relocation| relocation.0 < start);
        for (offset, name, addend) in code.relocations[first..].iter().take_while(|relocation| relocation.0 < end) {
            let in_memory = (offset - start) as usize == displacement_at;
            let is_relative = is_branch || (in_memory && instruction.is_ip_rel_memory_operand());
            let name = match addend + if is_relative { (end - offset) as i32 } else { 0 } {
                0 => name.clone(),
                beyond => format!("{name}{beyond:+}"),
            };
            self.0.insert((start.into(), in_memory), name);
        }
    }
}

impl iced_x86::SymbolResolver for Names {
    fn symbol(
        &mut self,
        instruction: &Instruction,
        _: u32,
        operand: Option<u32>,
        address: u64,
        _: u32,
    ) -> Option<iced_x86::SymbolResult<'_>> {
        let name = self.0.get(&(instruction.ip(), instruction.op_kind(operand?) == OpKind::Memory))?;
        Some(iced_x86::SymbolResult::with_str(address, name))
    }
}
