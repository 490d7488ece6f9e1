; opt: --passes load-pre
declare void @may_leave() memory(inaccessiblemem: readwrite)

; The next node's key was loaded by the iteration before.
define i32 @round_a_loop(ptr %first) {
entry:
  br label %loop
loop:
  %node = phi ptr [ %first, %entry ], [ %next, %loop ]
  %field = getelementptr i8, ptr %node, i64 8
  %key = load i32, ptr %field
  %next = load ptr, ptr %node
  %next.field = getelementptr i8, ptr %next, i64 8
  %next.key = load i32, ptr %next.field
  %sorted = icmp slt i32 %key, %next.key
  br i1 %sorted, label %loop, label %done
done:
  ret i32 %key
}

; The first load moves to the other edge. The second would have to cross an exit.
define i32 @before_and_after_an_exit(ptr noalias %p, ptr noalias %q, i1 %c) {
entry:
  br i1 %c, label %then, label %join
then:
  store i32 1, ptr %p
  store i32 2, ptr %q
  br label %join
join:
  %a = load i32, ptr %p
  call void @may_leave()
  %b = load i32, ptr %q
  %sum = add i32 %a, %b
  ret i32 %sum
}
