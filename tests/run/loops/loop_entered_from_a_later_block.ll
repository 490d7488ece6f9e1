; The inner loop lies in an irreducible cycle, so one way into it comes after its latch in reverse postorder.
; status: 12

define weak i32 @count(i1 %side, i32 %start) {
entry:
  br i1 %side, label %other, label %loop
other:
  %resumed = phi i32 [ %start, %entry ], [ %next, %out ]
  %skipped = add i32 %resumed, 2
  br label %loop
loop:
  %i = phi i32 [ %start, %entry ], [ %skipped, %other ], [ %next, %loop ]
  %next = add i32 %i, 1
  %low = and i32 %next, 3
  %more = icmp ne i32 %low, 0
  br i1 %more, label %loop, label %out
out:
  %again = icmp ult i32 %next, 10
  br i1 %again, label %other, label %done
done:
  ret i32 %next
}

define i32 @main() {
  %count = call i32 @count(i1 false, i32 1)
  ret i32 %count
}
