; opt: --passes tail-recursion,tail-calls

declare i32 @next(ptr)

define i32 @factorial(i32 %n) {
entry:
  %is_last = icmp eq i32 %n, 0
  br i1 %is_last, label %done, label %recur
recur:
  %less = add i32 %n, -1
  %rest = call i32 @factorial(i32 %less)
  %product = mul nsw i32 %rest, %n
  br label %done
done:
  %result = phi i32 [ 1, %entry ], [ %product, %recur ]
  ret i32 %result
}

define i32 @only_the_call_that_cannot_see_the_local(i1 %c, ptr %p) {
entry:
  %local = alloca i32
  br i1 %c, label %other, label %own
other:
  %a = call i32 @next(ptr %p)
  br label %done
own:
  %b = call i32 @next(ptr %local)
  br label %done
done:
  %result = phi i32 [ %a, %other ], [ %b, %own ]
  ret i32 %result
}
