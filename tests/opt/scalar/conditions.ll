; opt: --passes simplify,dce,cleanup,simplify,dce

declare void @fail()

define void @a_bounds_check_is_repeated(i64 %i, i64 %n) {
entry:
  %within = icmp ult i64 %i, %n
  br i1 %within, label %again, label %done
again:
  %beyond = icmp ule i64 %n, %i
  br i1 %beyond, label %bad, label %done
bad:
  call void @fail()
  br label %done
done:
  ret void
}

define i32 @a_range_rules_out_cases(i32 %x) {
entry:
  %low = and i32 %x, 1
  switch i32 %low, label %other [ i32 0, label %zero
                                  i32 1, label %one
                                  i32 2, label %other ]
zero:
  ret i32 10
one:
  ret i32 11
other:
  ret i32 12
}

define void @two_ends_of_a_range(i8 %c) {
entry:
  %above = icmp sge i8 %c, 48
  br i1 %above, label %second, label %done
second:
  %below = icmp sle i8 %c, 57
  br i1 %below, label %digit, label %done
digit:
  call void @fail()
  br label %done
done:
  ret void
}

; The first sum has a range only thanks to its flag, so the second may not take that away.
define i1 @a_range_that_rests_on_a_flag(i8 %x, ptr %p) {
  %exact = add nuw i8 %x, 1
  store i8 %exact, ptr %p
  %wrapping = add i8 %x, 1
  %wrapped = icmp eq i8 %wrapping, 0
  ret i1 %wrapped
}
