; Names and strings that would be markup, if they were not kept as text.
; view: --function title -O0
declare void @"<img src=x onerror=broken()>"() "</script><script>broken()</script>"="&amp;"

define i32 @"</title><!--<script>"(i32 %"<b>x</b>") {
"' onclick='broken()":
  call void @"<img src=x onerror=broken()>"() "<u>"="\22><u>"
  %"{data}\E2\80\A8" = add i32 %"<b>x</b>", 1, !note !{!"<i>{script}</i>"}
  call void asm sideeffect "<u>nop</u>", ""()
  ret i32 %"{data}\E2\80\A8"
}
