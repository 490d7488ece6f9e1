; Debug information is not verified, so cycles and fields of the wrong kind must do no harm.
; targets: x86_64
; run: readelf --debug-dump=info input.o
; sees: DW_TAG_subprogram

define i32 @f(i32 %n) !dbg !2 {
  %slot = alloca i32
    #dbg_declare(ptr %slot, !5, !DIExpression(DW_OP_plus_uconst), !4)
    #dbg_value(i32 %n, !1, !1, !1)
  store volatile i32 %n, ptr %slot, !dbg !4
  store volatile i32 %n, ptr %slot, !dbg !1
  ret i32 %n, !dbg !DILocation(line: -1, scope: !2)
}

!llvm.dbg.cu = !{!0, !1}
!0 = distinct !DICompileUnit(language: 70000, file: !1, globals: !{!0, null}, retainedTypes: !{!6}, enums: !2)
!1 = !DIFile(filename: "a\00b", directory: 7)
!2 = distinct !DISubprogram(name: "f", scope: !2, type: !6, unit: !0, declaration: !2, retainedNodes: !{!5})
!3 = distinct !DILexicalBlock(scope: !3, file: !3)
!4 = distinct !DILocation(line: 1, scope: !3, inlinedAt: !4)
!5 = !DILocalVariable(name: "v", scope: !3, type: !6, arg: -1)
!6 = !DICompositeType(tag: DW_TAG_structure_type, scope: !6, baseType: !6, elements: !{!6, !6, !6})
