#!/bin/sh
# Builds the manual in build/manual/site: the guides by MkDocs, and the reference by Doxygen.
# It fails on a broken link, and on a function that the reference does not document.
set -eu
cd "$(dirname "$0")/../.."
out=build/manual
rm -rf $out
mkdir -p $out/pages

# The guides, and the source files that they link to.
guides="README.md CHANGELOG.md docs/*.md bindings/csharp/README.md bindings/rust/amble/README.md"
links() { # prints "guide file anchor" for each link within the repository
    for guide in $guides; do
        grep -o '\]([^):]*)' "$guide" | while IFS='#' read -r file anchor; do
            file=${file#??}
            file=${file%)}
            [ -z "$file" ] || file=$(realpath --relative-to=. "$(dirname "$guide")/$file")
            echo "$guide ${file:-$guide} ${anchor%)}"
        done
    done
}
links >$out/links
{ echo README.md; cut -d ' ' -f 2 $out/links; } | sort -u | xargs cp -r --parents -t $out/pages
# A link to a header goes to its reference. A site cannot list a folder, so that becomes text.
sed -i -E -e 's|\(\.\./include/amble/([a-z]*)\.h\)|(../reference/\1_8h.html)|g' \
    -e 's|\[([^]]*)\]\(\.\./[a-z/]*\)|\1|g' $out/pages/docs/*.md

doxygen tools/manual/Doxyfile

# A page of every name lets the site's search find the reference too. Doxygen's tag file holds only
# what it found documented.
awk -F '[<>]' '
    BEGIN { print "# Every name" }
    /<compound / { header = /"file"/; type = /"struct"/; member = 0 }
    /<member / { member = 1 }
    $2 == "name" { name = $3 }
    $2 == "name" && header && !member { heading = "\n## " name "\n\n" }
    $2 == "anchorfile" { file = $3 }
    $2 == "anchor" && header { printf "%s- [`%s`](reference/%s#%s)\n", heading, name, file, $3; heading = "" }
    $2 == "filename" && type { types = types sprintf("- [`%s`](reference/%s)\n", name, $3) }
    END { printf "\n## Structs\n\n%s", types }' $out/names.xml >$out/pages/names.md

cp tools/manual/mkdocs.yml $out
cp tools/manual/style.css $out/pages
mkdocs build --config-file $out/mkdocs.yml 2>$out/log || { cat $out/log >&2; exit 1; }

{
    cat include/amble/*.h | tr '\n' ' ' | grep -o 'AMBLE_API [a-z][a-z0-9_ *]*(' |
        grep -o '[a-z0-9_]*($' | tr -d '(' | while read -r name; do
        grep -qF "[\`$name\`]" $out/pages/names.md || echo "the reference lacks $name"
    done
    while read -r guide file anchor; do
        page=$(echo "$file" | sed 's/README\.md$/index.md/; s/\.md$/.html/')
        [ -z "$anchor" ] || grep -q "id=\"$anchor\"" "$out/site/$page" ||
            echo "$guide: $file has no heading #$anchor"
    done <$out/links
} >$out/faults
if grep . $out/faults >&2; then exit 1; fi

echo "To read it at http://127.0.0.1:8000, run: python3 -m http.server -b 127.0.0.1 -d $out/site"
