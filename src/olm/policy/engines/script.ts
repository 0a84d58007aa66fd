// A script that finds the operator's CSVs and patches them. It calls no program but `oc` or `kubectl`.
// It never holds "$$" or "$(NAME)", which the kubelet would replace in a container's command.
import { isAbove, quantityOf } from '../../../kube/resources/block.js';
import { CSV_RESOURCE } from '../../commands.js';
import type { Edit, Group } from '../groups.js';
import { type ConditionSyntax, conditionOf, isWildcard, type NameTest } from '../name-tests.js';
import { COPY_LABEL, COPY_REASON, HOME_ANNOTATION, type Target } from '../target.js';

// The shell functions of the patch script. `$resources` holds words such as "requests requests/cpu=800m".

const CURRENT = `current() {
  for entry in $resources; do
    case $entry in "$1="*) echo "\${entry#*=}" ;; esac
  done
}
pointer() { case $1 in */*/*) echo "/\${1%/*}~1\${1##*/}" ;; *) echo "/$1" ;; esac; }`;

const PUT = `add() { patch=$patch$(printf ',{"op":"add","path":"%s","value":%s}' "$path/resources$1" "$2"); }
put() {
  [ "$(current "$1")" != "$2" ] || return 0
  section=\${1%%/*}
  [ -n "$resources" ] || add '' '{}'
  case " $resources " in *" $section "*) ;; *) add "/$section" '{}'; resources="$resources $section" ;; esac
  add "$(pointer "$1")" "\\"$2\\""
}`;

const REMOVE = `remove() {
  [ -n "$(current "$1")" ] || return 0
  patch=$patch$(printf ',{"op":"remove","path":"%s"}' "$path/resources$(pointer "$1")")
}`;

const MOVE = `# Prints a quantity in thousandths.
milli() {
  quantity=\${1#+} power=3 factor=1
  number=\${quantity%%[!0-9.]*}
  case \${quantity#"$number"} in
    '') ;; n) power=-6 ;; u) power=-3 ;; m) power=0 ;; k) power=6 ;; M) power=9 ;; G) power=12 ;; T) power=15 ;;
    Ki) factor=1024 ;; Mi) factor=$((1 << 20)) ;; Gi) factor=$((1 << 30)) ;; Ti) factor=$((1 << 40)) ;;
    [eE]*[0-9]) power=$((3 + $(printf %.0f "\${quantity#*[eE]}"))) ;;
    *) echo "Cannot compare $1." >&2; exit 1 ;;
  esac
  whole=\${number%.*}; fraction=\${number#"$whole"}; fraction=\${fraction#.}
  printf %.0f "$(($(printf %.0f "$whole$fraction") * factor))e$((power - \${#fraction}))"
}
# Keeps a request within its limit: sets the field if it is -lt or -gt the value.
put_if() {
  old=$(current "$1")
  old=$(milli "\${old:-$3}"); new=$(milli "$3")
  if [ "$old" "$2" "$new" ]; then put "$1" "$3"; fi
}`;

const MATCHES = 'matches() { case $1 in $2) true ;; *) false ;; esac; }';

/** Only those that the script calls. */
function functionsFor(calls: string): string {
  const optional = Object.entries({ put: PUT, remove: REMOVE, put_if: MOVE, matches: MATCHES });
  const needed = optional.filter(([name]) => calls.includes(` ${name} `)).map(([, text]) => text);
  return [CURRENT, ...needed].join('\n');
}

/** The script counts in thousandths, and beyond this they are no longer exact in `printf`. */
const MAX_COMPARED = '8Ti';
const NANOS_PER_MILLI = 1_000_000n;

function comparison({ subject, pattern }: NameTest, operator: '=' | '!='): string {
  if (!isWildcard({ subject, pattern })) return `[ "$${subject}" ${operator} ${pattern} ]`;
  return `${operator === '=' ? '' : '! '}matches "$${subject}" '${pattern}'`;
}

const SHELL: ConditionSyntax = {
  passes: (test) => comparison(test, '='),
  fails: (test) => comparison(test, '!='),
  not: (condition) => `! { ${condition}; }`,
};

function callOf(edit: Edit): string {
  const field = `${edit.section}/${edit.name}`;
  if (edit.action === 'remove') return `remove ${field}`;
  if (edit.action === 'set') return `put ${field} ${edit.value}`;
  return `put_if ${field} ${edit.action === 'raise' ? '-lt' : '-gt'} ${edit.value}`;
}

function branchesOf(groups: readonly Group[]): string {
  const branches = groups.map(({ selection, edits }) => {
    const calls = edits.map((edit) => `      ${callOf(edit)}\n`).join('');
    return `if ${conditionOf(selection, SHELL) ?? 'true'}; then\n${calls}`;
  });
  return branches.join('    el');
}

function listing(namespace: string): string {
  return `# One line for each container of each CSV that is not a copy.
containers=$("$cli" -n ${namespace} get ${CSV_RESOURCE} -l '!${COPY_LABEL}' -o go-template='
  {{- range .items}}{{$csv := .metadata.name}}{{$home := "${namespace}"}}
  {{- with .metadata.annotations}}{{$home = or (index . "${HOME_ANNOTATION}") $home}}{{end}}
  {{- if and (eq $home "${namespace}") (ne (print .status.reason) "${COPY_REASON}")}}
  {{- range $i, $d := .spec.install.spec.deployments}}{{range $list, $entries := $d.spec.template.spec}}
  {{- if eq $list "containers" "initContainers"}}{{range $j, $c := $entries}}
  {{- $csv}} {{$d.name}} {{$list}} {{$c.name}} /spec/install/spec/deployments/{{$i}}/spec/template/spec/{{$list}}/{{$j}}
  {{- range $part, $values := $c.resources}} {{$part}}{{range $k, $v := $values}} {{$part}}/{{$k}}={{$v}}{{end}}{{end}}
  {{- println}}{{end}}{{end}}{{end}}{{end}}{{end}}{{end}}')`;
}

export function patchScript({ operator, namespace, csvNames, groups }: Target): string {
  const branches = branchesOf(groups);
  return `set -euf
cli=$(command -v oc || command -v kubectl) || { echo "Neither oc nor kubectl was found." >&2; exit 1; }

${functionsFor(branches)}

${listing(namespace)}

printf '%s\\n' "$containers" | {
  found=
  while read -r csv deployment list container path resources; do
    case $csv in ${csvNames.globs.join(' | ')}) ;; *) continue ;; esac
    patch=
    ${branches}    else
      continue
    fi
    found=yes
    [ -n "$patch" ] || continue
    guard=$(printf '{"op":"test","path":"%s/name","value":"%s"}' "$path" "$container")
    "$cli" -n ${namespace} patch ${CSV_RESOURCE} "$csv" --type=json -p "[$guard$patch]"
  done
  [ -n "$found" ] || { echo "No CSV of ${operator} has such a container." >&2; exit 1; }
}
`;
}

function canCompare(value: string): boolean {
  return !isAbove(value, MAX_COMPARED) && !/[PE]i?$/.test(value) && quantityOf(value).nanos % NANOS_PER_MILLI === 0n;
}

/** Says why the script would be wrong, if it would. */
export function scriptFault({ groups }: Target): string | undefined {
  for (const edit of groups.flatMap(({ edits }) => edits)) {
    if (edit.action === 'set' || edit.action === 'remove' || canCompare(edit.value)) continue;
    return `its script compares quantities in steps of 1m up to ${MAX_COMPARED}, and ${edit.value} is not among them`;
  }
  return undefined;
}
