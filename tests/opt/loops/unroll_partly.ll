; opt: --passes unroll-partly,dce --remarks

define i32 @sum(ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %total = phi i32 [ 0, %entry ], [ %sum, %loop ]
  %element = getelementptr i32, ptr %p, i64 %i
  %v = load i32, ptr %element
  %sum = add nsw i32 %total, %v
  %next = add i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret i32 %sum
}
