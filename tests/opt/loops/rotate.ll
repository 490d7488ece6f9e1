; opt: --passes loop-form,rotate
declare void @use(i32)
declare i1 @together() convergent

; The header's values are used in the body and after the loop, and two phis trade places.
define i32 @swaps(i32 %n, i1 %c) {
entry:
  br i1 %c, label %test, label %other
other:
  br label %test
test:
  %a = phi i32 [ 0, %entry ], [ 5, %other ], [ %b, %body ]
  %b = phi i32 [ 1, %entry ], [ 1, %other ], [ %sum, %body ]
  %sum = add i32 %a, %b
  %more = icmp ult i32 %sum, %n
  br i1 %more, label %body, label %done
body:
  call void @use(i32 %a)
  br label %test
done:
  ret i32 %sum
}

; A convergent call is never copied.
define void @convergent() {
entry:
  br label %test
test:
  %more = call i1 @together()
  br i1 %more, label %body, label %done
body:
  call void @use(i32 0)
  br label %test
done:
  ret void
}
