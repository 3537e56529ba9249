<?xml version="1.0"?>
<ruleset name="Actium">
    <arg name="extensions" value="php"/>
    <rule ref="PSR12"/>
    <rule ref="Generic.PHP.RequireStrictTypes"/>
    <!-- An example, or the generator, is one whole program. -->
    <rule ref="PSR1.Files.SideEffects"><exclude-pattern>(examples|abi)/</exclude-pattern></rule>
    <rule ref="PSR1.Classes.ClassDeclaration"><exclude-pattern>examples/</exclude-pattern></rule>
</ruleset>
