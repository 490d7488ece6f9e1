//! The entries for types and declarations: all that does not depend on the code.

#![expect(non_upper_case_globals, reason = "the standard spells its tags so")]

use gimli::write::AttributeValue;

use super::unit::DEEPEST;
use super::*;

/// Flags that stand for an attribute with no value.
const FLAGS: &[(&[u8], DwAt)] = &[
    (b"DIFlagArtificial", DW_AT_artificial),
    (b"DIFlagEnumClass", DW_AT_enum_class),
    (b"DIFlagExplicit", DW_AT_explicit),
    (b"DIFlagExportSymbols", DW_AT_export_symbols),
    (b"DIFlagFwdDecl", DW_AT_declaration),
    (b"DIFlagLValueReference", DW_AT_reference),
    (b"DIFlagNoReturn", DW_AT_noreturn),
    (b"DIFlagPrototyped", DW_AT_prototyped),
    (b"DIFlagRValueReference", DW_AT_rvalue_reference),
    (b"DIFlagStaticMember", DW_AT_declaration),
    (b"DIFlagStaticMember", DW_AT_external),
    (b"DIFlagVector", DW_AT_GNU_vector),
    (b"DISPFlagDeleted", DW_AT_deleted),
    (b"DISPFlagMainSubprogram", DW_AT_main_subprogram),
];

/// Flags that stand for an attribute with a code.
const CODES: &[(&[u8], DwAt, u8)] = &[
    (b"DIFlagPrivate", DW_AT_accessibility, DW_ACCESS_private.0),
    (b"DIFlagProtected", DW_AT_accessibility, DW_ACCESS_protected.0),
    (b"DIFlagPublic", DW_AT_accessibility, DW_ACCESS_public.0),
    (b"DIFlagTypePassByReference", DW_AT_calling_convention, DW_CC_pass_by_reference.0),
    (b"DIFlagTypePassByValue", DW_AT_calling_convention, DW_CC_pass_by_value.0),
    (b"DIFlagVirtual", DW_AT_virtuality, DW_VIRTUALITY_virtual.0),
    (b"DISPFlagPureVirtual", DW_AT_virtuality, DW_VIRTUALITY_pure_virtual.0),
    (b"DISPFlagVirtual", DW_AT_virtuality, DW_VIRTUALITY_virtual.0),
];

/// Fields that refer to another node.
const REFERENCES: &[(&str, DwAt)] = &[
    ("baseType", DW_AT_type),
    ("containingType", DW_AT_containing_type),
    ("entity", DW_AT_import),
    ("vtableHolder", DW_AT_containing_type),
];

pub fn tag(unit: &mut Unit, node: DebugNode) -> Option<DwTag> {
    let stated = node.field("tag").and_then(|field| unit.code(field, |code| DwTag(code).static_string()));
    stated.filter(|&code| code != 0).map(DwTag).or(match node.kind {
        b"DIBasicType" => Some(DW_TAG_base_type),
        b"DICommonBlock" => Some(DW_TAG_common_block),
        b"DIEnumerator" => Some(DW_TAG_enumerator),
        b"DILocalVariable" if node.count("arg").is_some_and(|number| number > 0) => Some(DW_TAG_formal_parameter),
        b"DIGlobalVariable" | b"DILocalVariable" => Some(DW_TAG_variable),
        b"DIModule" => Some(DW_TAG_module),
        b"DINamespace" => Some(DW_TAG_namespace),
        b"DIStringType" => Some(DW_TAG_string_type),
        b"DISubprogram" => Some(DW_TAG_subprogram),
        b"DISubrange" | b"DISubrangeType" => Some(DW_TAG_subrange_type),
        b"DISubroutineType" => Some(DW_TAG_subroutine_type),
        b"DITemplateTypeParameter" => Some(DW_TAG_template_type_parameter),
        b"DITemplateValueParameter" => Some(DW_TAG_template_value_parameter),
        _ => None,
    })
}

pub fn fill_all(unit: &mut Unit) {
    /// Only a node that is among its own elements has more entries than this.
    const MOST_COPIES: usize = 1000;
    let mut next = 0;
    while let Some(&(node, entry)) = unit.unfilled.get(next).filter(|_| next / MOST_COPIES <= unit.m.nodes.count()) {
        next += 1;
        fill(unit, node, entry);
    }
}

fn fill<'a>(unit: &mut Unit<'a>, node: DebugNode<'a>, entry: Entry) {
    let (tag, declaration) = (unit.out.get(entry.id).tag(), node.node("declaration"));
    unit.set_reference(entry, DW_AT_specification, declaration);
    if declaration.is_none() {
        unit.set_text(entry, DW_AT_name, node.text("name"));
    }
    unit.set_text(entry, DW_AT_linkage_name, node.text("linkageName"));
    if let Some(line) = node.count("line").filter(|&line| line != 0) {
        let file = unit.file(node);
        file.into_iter().for_each(|file| unit.set(entry, DW_AT_decl_file, AttributeValue::FileIndex(Some(file))));
        unit.set_count(entry, DW_AT_decl_line, Some(line));
    }
    REFERENCES.iter().for_each(|&(label, name)| unit.set_reference(entry, name, node.node(label)));
    // The flags of a pointer are about the parameter that has it for its type.
    for flag in node.flags().filter(|_| tag != DW_TAG_pointer_type) {
        FLAGS.iter().filter(|row| row.0 == flag).for_each(|row| unit.set_flag(entry, row.1, true));
        CODES.iter().filter(|row| row.0 == flag).for_each(|row| unit.set(entry, row.1, AttributeValue::Data1(row.2)));
    }
    unit.set_count(entry, DW_AT_alignment, node.count("align").map(|bits| bits / 8).filter(|&bytes| bytes != 0));
    unit.set_flag(entry, DW_AT_export_symbols, node.is("exportSymbols"));
    match tag {
        DW_TAG_subprogram => subprogram(unit, node, entry),
        DW_TAG_subroutine_type => signature(unit, node, entry, true),
        DW_TAG_member | DW_TAG_inheritance | DW_TAG_variable if node.kind == b"DIDerivedType" => {
            member(unit, node, entry)
        }
        DW_TAG_subrange_type => bounds(unit, node, entry),
        DW_TAG_enumerator => {
            let value = node.number("value").map(|value| integer(value, node.is("isUnsigned")));
            value.into_iter().for_each(|value| unit.set(entry, DW_AT_const_value, value));
        }
        DW_TAG_ptr_to_member_type => unit.set_reference(entry, DW_AT_containing_type, node.node("extraData")),
        _ => data(unit, node, entry, tag),
    }
    if entry.depth < DEEPEST {
        children(unit, node, entry, tag);
    }
}

/// Variables, parameters of templates, and the types that have no more than a size.
fn data<'a>(unit: &mut Unit<'a>, node: DebugNode<'a>, entry: Entry, tag: DwTag) {
    unit.set_reference(entry, DW_AT_type, node.node("type"));
    unit.set_flag(entry, DW_AT_external, node.kind == b"DIGlobalVariable" && !node.is("isLocal"));
    unit.set_flag(entry, DW_AT_declaration, node.word("isDefinition") == Some(b"false"));
    set_constant(unit, entry, DW_AT_const_value, node.value("value"), node.node("type"));
    let encoding =
        node.field("encoding").and_then(|field| unit.code(field, |code| DwAte(code.try_into().ok()?).static_string()));
    encoding.into_iter().for_each(|code| unit.set(entry, DW_AT_encoding, AttributeValue::Data1(code as u8)));
    let size = node.count("size").map(|bits| bits.div_ceil(8));
    let size = match tag {
        DW_TAG_array_type | DW_TAG_variant_part => None,
        DW_TAG_base_type | DW_TAG_class_type | DW_TAG_structure_type | DW_TAG_union_type => {
            size.or((!node.has_flag("DIFlagFwdDecl")).then_some(0))
        }
        _ => size,
    };
    unit.set_count(entry, DW_AT_byte_size, size);
}

fn children<'a>(unit: &mut Unit<'a>, node: DebugNode<'a>, entry: Entry, tag: DwTag) {
    let discriminant = node.node("discriminator").filter(|_| tag == DW_TAG_variant_part);
    if let Some(member) = discriminant.and_then(|member| unit.add_node(entry, member)) {
        unit.set(entry, DW_AT_discr, AttributeValue::UnitRef(member.id));
    }
    let pack = node.list("value").filter(|_| tag == DW_TAG_GNU_template_parameter_pack);
    for child in node.list("templateParams").chain(node.list("elements")).chain(pack).flatten() {
        if tag == DW_TAG_variant_part {
            let (variant, ty) =
                (unit.add(entry, DW_TAG_variant), discriminant.and_then(|member| member.node("baseType")));
            set_constant(unit, variant, DW_AT_discr_value, child.value("extraData"), ty);
            unit.add_node(variant, child);
        } else if child.kind == b"DISubprogram" || child.has_flag("DIFlagStaticMember") {
            // Its definition refers to it.
            unit.entry(child);
        } else {
            unit.add_node(entry, child);
        }
    }
}

fn subprogram<'a>(unit: &mut Unit<'a>, node: DebugNode<'a>, entry: Entry) {
    let is_definition = node.has_flag("DISPFlagDefinition") || node.is("isDefinition");
    unit.set_flag(entry, DW_AT_declaration, !is_definition);
    unit.set_flag(entry, DW_AT_external, !node.has_flag("DISPFlagLocalToUnit") && !node.is("isLocal"));
    if unit.abstract_subprograms.contains(&node.id) {
        unit.set(entry, DW_AT_inline, AttributeValue::Inline(DW_INL_inlined));
    }
    if !is_definition && (node.has_flag("DISPFlagVirtual") || node.has_flag("DISPFlagPureVirtual")) {
        let mut slot = dw::Expression::new();
        slot.op_constu(node.count("virtualIndex").unwrap_or(0));
        unit.set(entry, DW_AT_vtable_elem_location, AttributeValue::Exprloc(slot));
    }
    node.node("type").into_iter().for_each(|ty| signature(unit, ty, entry, !is_definition));
}

/// The parameters of a definition are among its variables.
fn signature<'a>(unit: &mut Unit<'a>, ty: DebugNode<'a>, entry: Entry, has_parameters: bool) {
    let mut types = ty.list("types");
    unit.set_reference(entry, DW_AT_type, types.next().flatten());
    for ty in types {
        match ty {
            None => _ = unit.add(entry, DW_TAG_unspecified_parameters),
            Some(ty) if has_parameters => {
                let parameter = unit.add(entry, DW_TAG_formal_parameter);
                unit.set_reference(parameter, DW_AT_type, Some(ty));
                unit.set_flag(parameter, DW_AT_artificial, ty.has_flag("DIFlagArtificial"));
            }
            Some(_) => {}
        }
    }
}

fn member<'a>(unit: &mut Unit<'a>, node: DebugNode<'a>, entry: Entry) {
    let offset = node.count("offset").unwrap_or(0);
    if node.has_flag("DIFlagStaticMember") {
        set_constant(unit, entry, DW_AT_const_value, node.value("extraData"), node.node("baseType"));
    } else if node.has_flag("DIFlagBitField") {
        unit.set_count(entry, DW_AT_bit_size, node.count("size"));
        unit.set_count(entry, DW_AT_data_bit_offset, Some(offset));
    } else if node.has_flag("DIFlagVirtual") {
        // The offset says how many bytes before the object's vtable the distance to this base is kept.
        let mut base = dw::Expression::new();
        base.op(DW_OP_dup);
        base.op_deref();
        base.op_constu(offset);
        base.op(DW_OP_minus);
        base.op_deref();
        base.op(DW_OP_plus);
        unit.set(entry, DW_AT_data_member_location, AttributeValue::Exprloc(base));
    } else {
        unit.set_count(entry, DW_AT_data_member_location, Some(offset / 8));
    }
}

fn bounds<'a>(unit: &mut Unit<'a>, node: DebugNode<'a>, entry: Entry) {
    for (label, name) in [("count", DW_AT_count), ("lowerBound", DW_AT_lower_bound), ("upperBound", DW_AT_upper_bound)]
    {
        let value = match (node.number(label), node.node(label)) {
            // An array of unknown length.
            (Some(-1), _) if name == DW_AT_count => None,
            (Some(bound), _) => Some(AttributeValue::Sdata(bound)),
            (_, Some(expression)) if expression.kind == b"DIExpression" => locations::alone(unit, expression),
            (_, variable) => {
                variable.and_then(|variable| unit.entry(variable)).map(|it| AttributeValue::UnitRef(it.id))
            }
        };
        value.into_iter().for_each(|value| unit.set(entry, name, value));
    }
}

fn integer(value: i64, is_unsigned: bool) -> AttributeValue {
    if is_unsigned { AttributeValue::Udata(value as u64) } else { AttributeValue::Sdata(value) }
}

/// Only the type says whether an integer's top bit is a sign.
fn set_constant(unit: &mut Unit, entry: Entry, name: DwAt, constant: Option<Value>, ty: Option<DebugNode>) {
    let (m, Some(constant)) = (unit.m, constant.filter(|constant| constant.is_constant())) else { return };
    let mut bases = std::iter::successors(ty, |ty| ty.node("baseType")).take(DEEPEST as usize);
    let is_signed = bases.find_map(|ty| ty.word("encoding")).is_some_and(|word| word.starts_with(b"DW_ATE_signed"));
    let value = match (m.as_float(constant), m.as_big_int(constant)) {
        (Some(bits), _) => {
            AttributeValue::Block(bits.to_le_bytes()[..m.types.size(m.constant_type(constant)) as usize].into())
        }
        _ if let Some(value) = m.as_signed(constant).filter(|_| is_signed) => AttributeValue::Sdata(value),
        (_, Some(value)) => integer(value.iter_u64_digits().next().unwrap_or(0) as i64, !is_signed),
        _ => return,
    };
    unit.set(entry, name, value);
}
