; opt: --passes strength,dce,late-steps

; The product becomes a variable of its own, and `x` joins the base.
define i32 @column(ptr %p, i64 %rows, i64 %width, i64 %x) {
entry:
  br label %loop
loop:
  %y = phi i64 [ 0, %entry ], [ %y.next, %loop ]
  %total = phi i32 [ 0, %entry ], [ %sum, %loop ]
  %row = mul i64 %y, %width
  %index = add i64 %row, %x
  %element = getelementptr i32, ptr %p, i64 %index
  %v = load i32, ptr %element
  %sum = add i32 %total, %v
  %y.next = add i64 %y, 1
  %more = icmp ne i64 %y.next, %rows
  br i1 %more, label %loop, label %done
done:
  ret i32 %sum
}

define void @step_goes_last(ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add i64 %i, 1
  %element = getelementptr i64, ptr %p, i64 %i
  store i64 %i, ptr %element
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
