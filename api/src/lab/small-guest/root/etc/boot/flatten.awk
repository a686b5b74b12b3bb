# Turns indented JSON into a line for each string: `.routes.via 192.0.2.1`. Lists add no name.
BEGIN { FS = "\"" }
/^ *[]}]/ { depth--; next }
{ key = $3 ~ /^:/ ? "." $2 : ""; value = key ? $4 : $2 }
/[[{]$/ { path[depth + 1] = path[depth + 0] key; depth++; next }
value != "" { print path[depth] key, value }
