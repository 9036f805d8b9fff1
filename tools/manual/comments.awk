# Doxygen's input filter: marks the headers' plain comments as documentation.
/^ *\/\*/ || open {
    if (!open) { comment = ""; indented = /^ /; after_gap = gap }
    open = !/\*\/$/
    sub(/ *\*\/$/, "")
    sub(/^ *\/?\* ?/, "")
    comment = comment (indented ? " " : "\n") $0
    if (open) next
    if (!started++) print "/** @file" comment " */"
    else if (indented && after_gap) { # a heading among a struct's fields
        end_group()
        print "/** @name" comment " */\n/** @{ */"
        grouped = 1
    } else pending = 1
    next
}

function end_group() {
    if (grouped) print "/** @} */"
    grouped = 0
}

/^}/ { end_group() }
{ gap = /^$/ }
gap { comment = ""; pending = 0 }
# Functions and macros in a row share a comment.
pending || (comment && /^(AMBLE_API|#define) /) { print "/** " comment " */"; pending = 0 }
/^#(ifndef .*_H|define .*_H)$/ { comment = "" }
{ sub(/\/\* /, "/**< "); print }
