import { createWordSearch } from "../word-search.js";
import { MASK } from "./common.js";
import { isPlaceholder } from "./values.js";

/** Some words of one command, on its line or on the lines that continue it. */
const WORDS = String.raw`(?:(?: {1,8}| \\\n {0,16})[^\s|;&]{1,200}){0,14}?(?: {1,8}| \\\n {0,16})`;
const ARGUMENT = String.raw`((?<=")[^"\n]{1,400}(?=")|(?<=')[^'\n]{1,400}(?=')|[^\s"'\x60<>|;\\-][^\s"'\x60]*)`;

/** "Password" and "secret key" in languages whose words a name in code does not hold. */
const PASSWORD_ABROAD = [
  ...eitherCase("mot de passe", "contraseña", "wachtwoord", "hasło", "lösenord", "şifre"),
  ...eitherCase("пароль", "mật khẩu"),
  ...["密码", "密碼", "密钥", "密鑰", "口令", "パスワード", "비밀번호"],
];

/** Each word as it is, and with a capital first letter. */
function eitherCase(...words: readonly string[]): string[] {
  return words.flatMap((word) => [word, word.charAt(0).toUpperCase() + word.slice(1)]);
}

/** The argument of a program that follows `lead`. */
function argument(program: string, lead: string): RegExp {
  return new RegExp(String.raw`(\b(?:${program})${WORDS}(?:${lead})["']?)${ARGUMENT}`, "g");
}

/** A rule is tried only where a hint of it is found. Its groups are what precedes a secret, and the secret. */
const PLACES: readonly (readonly [hints: readonly string[], ...rules: RegExp[]])[] = [
  [
    ["://"],
    /(:\/\/[^\s:/"'[]{0,100}:)(?!\d{1,5}[/?#"',)])([^\s/"'`]{1,400}|[^\s@"'`]{1,100})(?=@[\w[$<{])/g,
    /((?<!ssh):\/\/)([\w-]{20,400})(?=:?@\w)/g,
    /([?&](?:key|sig|signature|code|X-(?:Amz|Goog)-Signature)=)([\w%+/=.-]{16}[\w%+/=.-]*)/g,
  ],
  [["@tcp(", "@unix("], /(\b\w{1,40}:)([^\s"'`]{1,100})(?=@(?:tcp|unix)\()/g],
  [["jdbc:oracle"], /(jdbc:oracle:\w{1,8}:\w{1,40}\/)([^\s@]{1,100})(?=@)/g],
  [
    ["BEARER ", ...eitherCase("bearer ", "basic ", "token ")],
    /\b((?:[Bb]earer|BEARER|Basic|[Tt]oken) )(?=[\w.~+/-]{0,60}[\d=])(?![a-z]{2,20}[_./-][a-z]{2})([\w.~+/=-]{16}[\w.~+/=-]*)/g,
  ],
  [
    ["uthorization", "UTHORIZATION"],
    /(authorization\\?["']?\]? {0,3}(?:[:,]|=>?)? {0,3}\\?["'`]?(?:bearer|basic|token|bot|api-?key|key|ssws|negotiate|ntlm) )(?![a-z]{1,14}(?![\w+/=-]))([\w.~+/=:|-]{6}[\w.~+/=:|-]*)/gi,
  ],
  [["ookie", "OOKIE"], /\b(cookie\\?["']?: ?\\?["']?)([\w.-]{1,60}=[^\n"'`\\]{8}[^\n"'`\\]*)/gi],
  [
    ["curl "],
    argument(
      "curl",
      String.raw`(?:-[a-zA-Z]{0,4}u ?|-U |--(?:proxy-)?user[ =])["']?[^\s:]{0,100}:`,
    ),
    argument("curl", String.raw`(?:-b|--cookie) ["']?[\w.-]{1,60}=`),
  ],
  [[" -a ", "--auth"], argument("https?|xh", String.raw`(?:-a |--auth[ =])["']?[^\s:]{1,100}:`)],
  [["mysql", "mariadb"], argument(String.raw`mysql\w{0,5}|mariadb(?:-\w{1,8})?`, "-p")],
  [["sshpass"], /(\bsshpass -p ?["']?)((?<=["'])[^"'\n]{1,200}|[^\s"']{1,200})/g],
  [[" login"], argument("(?:docker|podman|buildah|skopeo|registry|az|oc|cf) login", "-p ?")],
  [["mongo"], argument("mongo(?:sh|dump|restore|export|import)?", "-p ")],
  [["-cli "], argument("(?:redis|valkey)-cli", "-a |AUTH ")],
  [["sqlcmd", "mosquitto_", "ipmitool"], argument("sqlcmd|mosquitto_[ps]ub|ipmitool", "-P ?")],
  [["ldap"], argument("ldap(?:search|add|modify|delete|whoami)", "-w ")],
  [["zip ", "7z ", "rar "], argument("(?:un)?zip", "-P "), argument("7z|(?:un)?rar", "-p")],
  [["smbclient"], argument("smbclient", String.raw`-U ?["']?[^\s%]{1,100}%`)],
  [["sqlplus "], /(\bsqlplus (?:-\w )?\w{1,40}\/)([^\s@]{1,100})/g],
  [["htpasswd "], /(\bhtpasswd -\w{0,4}b\w{0,4}(?: [^\s|>]{1,200}){1,2} )([^\s|>]{1,200})/g],
  [["openssl "], argument("openssl", "-pass(?:in|out|word)? [\"']?pass:|-[kK] ")],
  [["secret set"], argument("gh secret set", "(?:-b|--body)[ =]")],
  [["-password "], argument("security add-(?:generic|internet)-password", "-w ")],
  [
    ["password-stdin", "chpasswd", "sudo -S"],
    /(\becho (?:-n )?["']?)([^\s"']{1,400})(?=["']? ?\|[^\n|]{0,200}(?:password-stdin|chpasswd|sudo -S))/g,
  ],
  [["SecureString "], /(ConvertTo-SecureString (?:-String )?["'])([^"'\n]{1,200})/g],
  [["IDENTIFIED", "identified "], /(identified (?:with \w{1,40} )?by ["'])([^"'\n]{1,200})/gi],
  [
    ["Auth(", "auth=(", "auth =(", "auth= (", "auth = (", "Credential(", "Credentials(", "login("],
    /((?:Auth|auth ?= ?|Credentials?|\.login)\(["'][^"'\n]{0,100}["'], ?["'])([^"'\n]{1,200})/g,
  ],
  [
    ["getConnection(", "jwt.sign(", "jwt.verify(", "jwt.encode(", "jwt.decode("],
    /(getConnection\([^\n()]{1,200}, ?"\w{1,40}", ?")([^"\n]{1,200})/g,
    /(jwt\.(?:sign|verify|encode|decode)\((?:\w{1,40}|\{[^\n{}]{0,200}\}), ?["'])([^"'\n]{1,200})/g,
  ],
  [
    [
      ...eitherCase("login:", "login with", "login as", "login is"),
      ...eitherCase("log in:", "log in with", "log in as", "log in is"),
      ...eitherCase("creds:", "creds are", "credentials:", "credentials are"),
    ],
    /((?:log ?in(?::| with| as| is)|cred(?:ential)?s(?::| are)) [\w.@+-]{1,60} \/ )(?=[^\s\d]{0,60}\d)([^\s"'`]{6,200})/gi,
  ],
  [
    PASSWORD_ABROAD,
    new RegExp(
      String.raw`((?:${PASSWORD_ABROAD.join("|")}) ?(?:[:：=是为為は는]|est |es |is ) ?["'\x60「]?)(?=[!-~]{0,60}\d)([!#-&(-_a-~]{6,200})`,
      "g",
    ),
  ],
  [["sonar.login="], /(sonar\.login=)(\w{20,200})/g],
  [["vault login "], /(\bvault login )(\w[\w.-]{15,400})/g],
  [[":5432:"], /^([\w.*-]{1,100}:5432:[\w*-]{1,64}:[\w*-]{1,64}:)(\S{1,200})/gm],
  [["$2a", "$2b", "$2y", "$argon2"], /()(\$(?:2[aby]\$\d\d|argon2\w{1,2})\$[\w$./+=,]{30,200})/g],
];

const KUBERNETES_HINT = "kind: Secret";
const hintsIn = createWordSearch([KUBERNETES_HINT, ...PLACES.flatMap(([hints]) => hints)]);
const PLACE_OF = new Map(PLACES.flatMap(([hints], at) => hints.map((hint) => [hint, at])));
const SECRET_DATA = /^([ \t]{0,20})(?:data|stringData):\r?\n(?:\1[ \t][^\n]*\n?){1,200}/gm;

function maskLiteral(whole: string, before: string, value: string): string {
  return isPlaceholder(value) ? whole : before + MASK;
}

/** All values of a Kubernetes Secret are secret, whatever their names. */
function maskSecretData(text: string): string {
  const documents = text.split(/(?<=^---\r?\n)/m);
  const maskBlock = (block: string): string =>
    block.replace(/^([ \t]{1,40}[\w.-]{1,100}: )([^\s|>][^\r\n]*)/gm, maskLiteral);
  return documents
    .map((each) => (/kind: Secret\b/.test(each) ? each.replace(SECRET_DATA, maskBlock) : each))
    .join("");
}

/** Masks what stands where a secret goes, in an address, a header or a well-known command. */
export function maskByPlace(text: string): string {
  const found = hintsIn(text);
  if (found.length === 0) return text;
  let masked = found.includes(KUBERNETES_HINT) ? maskSecretData(text) : text;
  const places = new Set(found.flatMap((hint) => PLACE_OF.get(hint) ?? []));
  for (const at of [...places].sort((a, b) => a - b)) {
    const [, ...rules] = PLACES[at] ?? [];
    for (const rule of rules) masked = masked.replace(rule, maskLiteral);
  }
  return masked;
}
