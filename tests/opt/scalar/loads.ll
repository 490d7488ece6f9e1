; opt: --passes gvn,dce

declare void @unknown()
declare void @keep(ptr)
declare i32 @reads(ptr captures(none)) memory(argmem: read)

define i32 @other_types_do_not_interfere(ptr %p, ptr %q) {
  store i32 7, ptr %p, !tbaa !4
  store float 1.0, ptr %q, !tbaa !5
  %v = load i32, ptr %p, !tbaa !4
  ret i32 %v
}

define i32 @bytes_do(ptr %p, ptr %q) {
  store i32 7, ptr %p, !tbaa !4
  store i8 1, ptr %q, !tbaa !6
  %v = load i32, ptr %p, !tbaa !4
  ret i32 %v
}

define i32 @a_local_is_safe_until_it_escapes() {
  %local = alloca i32
  store i32 1, ptr %local
  call void @unknown()
  %before = load i32, ptr %local
  call void @keep(ptr %local)
  store i32 2, ptr %local
  call void @unknown()
  %after = load i32, ptr %local
  %sum = add i32 %after, %before
  ret i32 %sum
}

define i32 @an_escape_comes_round_a_loop(i1 %again) {
entry:
  %local = alloca i32
  br label %loop
loop:
  store i32 1, ptr %local
  call void @unknown()
  %v = load i32, ptr %local
  call void @keep(ptr %local)
  br i1 %again, label %loop, label %done
done:
  ret i32 %v
}

define i32 @known_on_both_ways_in(ptr %p, i1 %c) {
entry:
  store i32 1, ptr %p
  br i1 %c, label %change, label %join
change:
  store i32 2, ptr %p
  br label %join
join:
  %v = load i32, ptr %p
  ret i32 %v
}

define i8 @part_of_a_store(ptr %p, i32 %x) {
  store i32 %x, ptr %p
  %third = getelementptr i8, ptr %p, i64 2
  %v = load i8, ptr %third
  ret i8 %v
}

define i32 @a_call_that_only_reads(ptr noalias %p, ptr %q) {
  %a = call i32 @reads(ptr %p)
  store i32 0, ptr %q
  %same = call i32 @reads(ptr %p)
  store i32 %same, ptr %p
  %other = call i32 @reads(ptr %p)
  ret i32 %other
}

define i32 @a_merged_load_loses_its_range(ptr %p) {
  %narrow = load i32, ptr %p, !range !7
  %any = load i32, ptr %p
  ret i32 %any
}

!0 = !{!"root"}
!1 = !{!"char", !0, i64 0}
!2 = !{!"int", !1, i64 0}
!3 = !{!"float", !1, i64 0}
!4 = !{!2, !2, i64 0}
!5 = !{!3, !3, i64 0}
!6 = !{!1, !1, i64 0}
!7 = !{i32 0, i32 2}
