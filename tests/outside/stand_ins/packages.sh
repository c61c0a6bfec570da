# In place of the package managers whose registries the tests do not reach. A recipe runs after this.
here=$(dirname "${BASH_SOURCE[0]}")

# Debian's Typhoeus is installed already.
gem() { [ "$*" = "install typhoeus" ]; }

# Debian's Guzzle, and a loader for the generated classes.
composer() {
  mkdir lcr/vendor
  cat > lcr/vendor/autoload.php <<'PHP'
<?php
require 'GuzzleHttp/autoload.php';
spl_autoload_register(function (string $name): void {
    $path = strtr($name, ['OpenAPI\\Client\\' => __DIR__ . '/../lib/', '\\' => '/']) . '.php';
    if (is_file($path)) require $path;
});
PHP
}

# The generator's own jar has Jackson's module for dates, which Debian lacks.
mvn() {
  mkdir -p lcr/target/dependency
  ln -s "$GENERATOR_JAR" /usr/share/java/geronimo-annotation-1.3-spec.jar lcr/target/dependency
  find lcr/src/main -name '*.java' -exec javac -proc:none -cp 'lcr/target/dependency/*' -d lcr/target/classes {} +
}

# The SDK has a copy of Newtonsoft.Json.
dotnet() {
  echo '<configuration><packageSources><clear /></packageSources></configuration>' > nuget.config
  if [ "$*" = "add package Newtonsoft.Json" ]; then
    sed -i 's|</Project>|<ItemGroup><Reference Include="$(MSBuildToolsPath)/Newtonsoft.Json.dll" /></ItemGroup>&|' play.csproj
  else
    UseSharedCompilation=false MSBUILDDISABLENODEREUSE=1 command dotnet "$@"
  fi
}

# Each of Dart's packages is made from the file of its name, beside this one.
dart() {
  if [ "$*" = "pub get" ]; then
    echo dependency_overrides: > pubspec_overrides.yaml
    for name in collection crypto http intl meta; do
      install -D "$here/$name.dart" ".stand-ins/$name/lib/$name.dart"
      echo "{name: $name, environment: {sdk: ^3.0.0}}" > ".stand-ins/$name/pubspec.yaml"
      echo "  $name: {path: .stand-ins/$name}" >> pubspec_overrides.yaml
    done
    set -- pub get --offline
  fi
  command dart "$@"
}

# NSwag is large, so the project's own copy is used.
npx() { if [ "$1" = nswag ]; then "$@"; else command npx "$@"; fi; }
