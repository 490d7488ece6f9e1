; Debug records, and the kinds of debug node that the C++ beside this does not make.
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@text = global [8 x i8] zeroinitializer, !dbg !20, !dbg !24

define i32 @f(i32 %a, ptr %p) !dbg !3 {
  %slot = alloca i32, align 4, !DIAssignID !9
    #dbg_assign(i32 poison, !7, !DIExpression(), !9, ptr %slot, !DIExpression(DW_OP_plus_uconst, 4), !8)
    #dbg_declare(ptr %p, !6, !DIExpression(DW_OP_deref), !8)
    #dbg_value(i32 %sum, !6, !DIExpression(DW_OP_LLVM_fragment, 0, 16), !8)
  %sum = add i32 %a, 1, !dbg !DILocation(line: 2, column: 3, scope: !11, isImplicitCode: true)
    #dbg_value(!DIArgList(i32 %a, i32 7), !6, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_constu, 18446744073709551615, DW_OP_and, DW_OP_LLVM_convert, 32, DW_ATE_signed, DW_OP_stack_value), !8)
    #dbg_value(i32 %a, !6, !DIExpression(), !8)
    #dbg_value(!{}, !6, !DIExpression(), !8)
    #dbg_declare_value(ptr %p, !6, !DIExpression(), !8)
    #dbg_label(!10, !8)
  ret i32 %sum, !dbg !8
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !12}
!others = !{!30, !31, !32, !33, !34, !35, !36}

!0 = distinct !DICompileUnit(language: DW_LANG_Fortran08, file: !1, producer: "by hand", isOptimized: true, flags: "-g", runtimeVersion: 1, emissionKind: FullDebug, globals: !{!20}, macros: !{!25}, dwoId: 18446744073709551615, splitDebugInlining: false, nameTableKind: None, sysroot: "/")
!1 = !DIFile(filename: "a.f90", directory: "", checksumkind: CSK_MD5, checksum: "000102030405060708090a0b0c0d0e0f", source: "end\0A")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", scope: !1, file: !1, line: 1, type: !4, thisAdjustment: -8, flags: DIFlagPublic | DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagPure, unit: !0, thrownTypes: !{!5}, targetFuncName: "g")
!4 = !DISubroutineType(cc: DW_CC_LLVM_Win64, types: !{!5, null})
!5 = !DIBasicType(name: "integer", size: 32, align: 32, encoding: DW_ATE_signed, flags: DIFlagLittleEndian)
!6 = !DILocalVariable(name: "a", arg: 1, scope: !3, file: !1, line: 1, type: !5)
!7 = !DILocalVariable(name: "b", scope: !3, type: !5, align: 64)
!8 = !DILocation(line: 0, scope: !3)
!9 = distinct !DIAssignID()
!10 = !DILabel(scope: !3, name: "end", file: !1, line: 3, column: 1, isArtificial: true)
!11 = !DILexicalBlockFile(scope: !3, file: !1, discriminator: 0)
!12 = !{i32 7, !"debug-info-assignment-tracking", i1 true}
!20 = !DIGlobalVariableExpression(var: !21, expr: !DIExpression())
!21 = distinct !DIGlobalVariable(name: "text", scope: !22, file: !1, line: 9, type: !23, isLocal: false, isDefinition: true)
!22 = !DICommonBlock(scope: !3, declaration: null, name: "shared", file: !1, line: 8)
!23 = !DIStringType(name: "character(8)", stringLengthExpression: !DIExpression(DW_OP_constu, 8), size: 64, encoding: DW_ATE_ASCII)
!24 = !DIGlobalVariableExpression(var: !21, expr: !DIExpression(DW_OP_plus_uconst, 1))
!25 = !DIMacroFile(line: 1, file: !1, nodes: !{!DIMacro(type: DW_MACINFO_define, line: 2, name: "N", value: "1")})
!30 = !DICompositeType(tag: DW_TAG_array_type, baseType: !5, elements: !{!DISubrange(lowerBound: -1, upperBound: !6, stride: 4), !DIGenericSubrange(count: !6, lowerBound: !7, stride: !7)}, dataLocation: !DIExpression(DW_OP_push_object_address, DW_OP_deref), rank: 2)
!31 = !DIModule(scope: null, name: "m", configMacros: "-DM", file: !1, line: 4, isDecl: true)
!32 = !DIEnumerator(name: "huge", value: 340282366920938463463374607431768211455, isUnsigned: true)
!33 = !DIEnumerator(name: "least", value: -9223372036854775808)
!34 = !GenericDINode(tag: DW_TAG_entry_point, header: "h", operands: {!5, null})
!35 = !DIDerivedType(tag: DW_TAG_member, baseType: null, size: 3, offset: 5, flags: DIFlagBitField, extraData: i64 0)
!36 = !DISubrangeType(name: "small", size: 8, baseType: !5, lowerBound: i64 1, upperBound: i64 9)
