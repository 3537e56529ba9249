<?xml version="1.0"?>
<ruleset name="Actium" xmlns="http://pmd.sf.net/ruleset/1.0.0">
    <description>Dead code, likely mistakes and size</description>
    <rule ref="rulesets/unusedcode.xml">
        <!-- A handler is given its context whether it needs it or not. -->
        <exclude name="UnusedFormalParameter"/>
    </rule>
    <rule ref="rulesets/cleancode.xml/UndefinedVariable"/>
    <rule ref="rulesets/cleancode.xml/DuplicatedArrayKey"/>
    <rule ref="rulesets/cleancode.xml/MissingImport"/>
    <rule ref="rulesets/design.xml/EvalExpression"/>
    <rule ref="rulesets/design.xml/GotoStatement"/>
    <rule ref="rulesets/design.xml/EmptyCatchBlock"/>
    <rule ref="rulesets/codesize.xml/CyclomaticComplexity">
        <properties><property name="reportLevel" value="15"/></properties>
    </rule>
    <rule ref="rulesets/codesize.xml/ExcessiveMethodLength">
        <properties><property name="minimum" value="60"/></properties>
    </rule>
    <rule ref="rulesets/codesize.xml/ExcessiveClassLength">
        <properties><property name="minimum" value="400"/></properties>
    </rule>
</ruleset>
