openapi: 3.1.0
info:
  title: Lotse
  version: 0.1.0
  description: |-
    Send Kubernetes manifests as JSON or YAML, and learn what the cluster will do with them before you apply.
    Lotse keeps no state and calls no cluster.

    Within `/v1`, routes, options, fields and rule ids stay and keep their meaning. Fields, options, rules and enum values
    may be added, and the wording of Lotse's own messages may change.
  license:
    name: Apache-2.0
    url: https://www.apache.org/licenses/LICENSE-2.0
servers:
  - url: .
tags:
  - name: csv
    description: Resources per container of an OLM operator
  - name: kasten
    description: Resources of Kasten's own services
  - name: ssp
    description: The values that Helm receives for a Shturval service
  - name: memcached
    description: Deckhouse Memcached instances and classes
  - name: cluster-profiles
    description: Shturval ClusterProfiles
  - name: check
    description: Every check over a whole repository
  - name: chat
    description: Slash commands
  - name: admission
    description: The API server's webhooks
  - name: about
    description: Rules and health
components:
  securitySchemes:
    bearer:
      type: http
      scheme: bearer
      description: One of `LOTSE_API_TOKENS`, where that is set.
  schemas:
    CsvPatchReport:
      type: object
      properties:
        ok:
          type: boolean
          description: True when no finding is an error.
        summary:
          $ref: "#/components/schemas/Summary"
        counts:
          type: object
          properties:
            valid:
              type: integer
            invalid:
              type: integer
            pending:
              type: integer
            skipped:
              type: integer
          required:
            - valid
            - invalid
            - pending
            - skipped
          description: Where a whole repository was checked.
        findings:
          type: array
          items:
            $ref: "#/components/schemas/Finding"
          description: Errors first.
        valueChanges:
          type: array
          items:
            $ref: "#/components/schemas/ValueChanges"
          description: Where a repository was checked with `previous`.
        truncated:
          type: boolean
          description: True when there were more findings than are returned.
        contextRevision:
          type: string
          description: The hash of the site context, when one was used.
        results:
          type: array
          items:
            $ref: "#/components/schemas/CsvPatchResult"
          description: In input order.
      required:
        - ok
        - summary
        - findings
        - results
    Summary:
      type: object
      properties:
        error:
          type: integer
        warning:
          type: integer
        note:
          type: integer
      required:
        - error
        - warning
        - note
      description: Counts all findings, also those that were cut or filtered out.
    Finding:
      type: object
      properties:
        rule:
          type: string
          description: An id from `GET /v1/rules`.
        severity:
          $ref: "#/components/schemas/Severity"
        message:
          type: string
        hint:
          type: string
          description: What to do about it.
        resource:
          $ref: "#/components/schemas/Resource"
        pointer:
          type: string
          description: An RFC 6901 pointer into that resource.
        location:
          $ref: "#/components/schemas/Location"
        scope:
          type: string
          description: The cluster that it concerns, when a repository is split into scopes.
        fix:
          $ref: "#/components/schemas/Fix"
        routine:
          type: boolean
          description: True for a warning that is usual with such input. Text folds these.
      required:
        - rule
        - severity
        - message
    Severity:
      type: string
      enum:
        - error
        - warning
        - note
      description: "error: the cluster would refuse it, or the result cannot be had. warning: accepted, and probably not what was meant. note: worth knowing."
    Resource:
      type: object
      properties:
        apiVersion:
          type: string
        kind:
          type: string
        name:
          type: string
        namespace:
          type: string
      required:
        - apiVersion
        - kind
        - name
      description: Names one manifest.
    Location:
      type: object
      properties:
        file:
          type: string
          description: Present when the text had a name.
        line:
          type: integer
        column:
          type: integer
        endLine:
          type: integer
        endColumn:
          type: integer
          description: Exclusive.
        inContext:
          type: boolean
          description: True when the file is one of the site context, not of the request.
      required:
        - line
        - column
        - endLine
        - endColumn
      description: A stretch of a text. Lines and columns start at 1.
    Fix:
      type: object
      properties:
        title:
          type: string
        safe:
          type: boolean
          description: False when it makes a choice that the author may not have meant.
        patch:
          type: array
          items:
            type: object
            properties:
              op:
                type: string
                enum:
                  - add
                  - remove
                  - replace
                  - move
                  - copy
                  - test
              from:
                type: string
              path:
                type: string
              value: {}
            required:
              - op
              - path
          description: An RFC 6902 patch for the finding's resource.
        replacements:
          type: array
          items:
            type: object
            properties:
              location:
                $ref: "#/components/schemas/Location"
              text:
                type: string
            required:
              - location
              - text
          description: The same change as edits of the text. Empty for a value that changes with its YAML anchor.
      required:
        - title
        - safe
        - patch
        - replacements
      description: A remedy that a new check has confirmed.
    ValueChanges:
      type: object
      properties:
        service:
          type: string
        scope:
          type: string
          description: The cluster. Absent when the changes are the same in all.
        changes:
          type: array
          items:
            $ref: "#/components/schemas/SspChange"
      required:
        - service
        - changes
      description: How the merged values of one service change.
    SspChange:
      type: object
      properties:
        pointer:
          type: string
          description: An RFC 6901 pointer into the merged values.
        from:
          description: Absent for a new leaf.
        to:
          description: Absent for a leaf that is gone.
      required:
        - pointer
    CsvPatchResult:
      type: object
      properties:
        resource:
          $ref: "#/components/schemas/Resource"
        namespace:
          anyOf:
            - type: string
            - type: "null"
          description: Where the CSV is installed. Null when nothing tells.
        changed:
          type: boolean
          description: True when `patch` or `subscriptionPatch` has something to do.
        patch:
          type: array
          items:
            type: object
            properties:
              op:
                type: string
                enum:
                  - add
                  - remove
                  - replace
                  - test
              path:
                type: string
              value: {}
            required:
              - op
              - path
          description: For the CSV. It fails when deployments or containers have changed places.
        undo:
          type: array
          items:
            type: object
            properties:
              op:
                type: string
                enum:
                  - add
                  - remove
                  - replace
                  - test
              path:
                type: string
              value: {}
            required:
              - op
              - path
          description: Restores the CSV exactly.
        changes:
          type: array
          items:
            $ref: "#/components/schemas/CsvChange"
        totals:
          type: object
          properties:
            before:
              type: object
              properties:
                requests:
                  type: object
                  additionalProperties:
                    type: string
                  description: A missing request counts as its limit.
                limits:
                  type: object
                  additionalProperties:
                    type: string
                  description: A limit that some container lacks is left out.
              required:
                - requests
                - limits
              description: As it runs now, Subscription included.
            after:
              type: object
              properties:
                requests:
                  type: object
                  additionalProperties:
                    type: string
                  description: A missing request counts as its limit.
                limits:
                  type: object
                  additionalProperties:
                    type: string
                  description: A limit that some container lacks is left out.
              required:
                - requests
                - limits
              description: With both patches applied.
            viaSubscription:
              anyOf:
                - $ref: "#/components/schemas/ResourceTotals"
                - type: "null"
              description: With the same values as the Subscription's `spec.config.resources`. Null with several overrides.
          required:
            - before
            - after
            - viaSubscription
        subscription:
          anyOf:
            - $ref: "#/components/schemas/Resource"
            - type: "null"
          description: The CSV's Subscription, if it was in the input.
        subscriptionPatch:
          type: array
          items:
            type: object
            properties:
              op:
                type: string
                enum:
                  - add
                  - remove
                  - replace
                  - test
              path:
                type: string
              value: {}
            required:
              - op
              - path
          description: Removes `spec.config.resources`, which would cancel `patch`.
        subscriptionUndo:
          type: array
          items:
            type: object
            properties:
              op:
                type: string
                enum:
                  - add
                  - remove
                  - replace
                  - test
              path:
                type: string
              value: {}
            required:
              - op
              - path
          description: Puts `spec.config.resources` back.
        commands:
          type: array
          items:
            type: string
          description: "Lines for a shell, in order: CSV, Subscription, deleting a Deployment that is not ready, then a check of the pods."
        patchedManifest:
          type: object
          additionalProperties: {}
          description: The patched CSV, when `include` names it.
        patchedYaml:
          type: string
          description: The CSV's text with only those lines changed, when `include` names it.
      required:
        - resource
        - namespace
        - changed
        - patch
        - undo
        - changes
        - totals
        - subscription
        - subscriptionPatch
        - subscriptionUndo
        - commands
      description: The patch for one ClusterServiceVersion.
    CsvChange:
      type: object
      properties:
        deployment:
          type: string
        container:
          type: string
        field:
          type: string
          description: Such as `requests.cpu`.
        from:
          type: string
          description: Left out when the key was absent.
        to:
          type: string
          description: Left out when the key is removed.
      required:
        - deployment
        - container
        - field
      description: One value that changes within the CSV.
    ResourceTotals:
      type: object
      properties:
        requests:
          type: object
          additionalProperties:
            type: string
          description: A missing request counts as its limit.
        limits:
          type: object
          additionalProperties:
            type: string
          description: A limit that some container lacks is left out.
      required:
        - requests
        - limits
      description: What all pods reserve together, in canonical quantities.
    Problem:
      type: object
      properties:
        type:
          type: string
        title:
          type: string
        status:
          type: integer
        detail:
          type: string
        code:
          type: string
          enum:
            - empty-body
            - unreadable-input
            - invalid-option
            - unauthorized
            - not-found
            - method-not-allowed
            - limit-exceeded
            - unsupported-encoding
            - nothing-to-do
            - no-single-result
            - rate-limited
            - internal-error
            - overloaded
            - misconfigured
        errors:
          type: array
          items:
            type: object
            properties:
              detail:
                type: string
              pointer:
                type: string
              location:
                $ref: "#/components/schemas/Location"
            required:
              - detail
      required:
        - type
        - title
        - status
        - detail
        - code
      description: "An RFC 9457 problem: the request could not be answered."
    CsvPatchRequest:
      type: object
      properties:
        manifests:
          $ref: "#/components/schemas/Manifests"
        files:
          type: array
          items:
            $ref: "#/components/schemas/File"
        overrides:
          type: array
          items:
            $ref: "#/components/schemas/ResourceOverride"
          description: What to set, and where. Later entries win.
        container:
          type: string
          description: "Short form of one override: the container. Takes `*`."
        deployment:
          type: string
          description: "Short form of one override: the deployment. Takes `*`."
        requests:
          anyOf:
            - type: array
              items:
                type: string
            - type: string
            - type: object
              additionalProperties: {}
          description: "Short form of one override: `cpu=400m,memory=1Gi`. `cpu=null` removes the key."
        limits:
          anyOf:
            - type: array
              items:
                type: string
            - type: string
            - type: object
              additionalProperties: {}
          description: "Short form of one override: `cpu=1,memory=2Gi`. `cpu=null` removes the key."
        csv:
          type: string
          description: Only CSVs of this name, with or without the version. Takes `*`.
        namespace:
          type: string
          description: Where the operator is installed. By default that of a CSV from a cluster, else the Subscription's.
        cli:
          type: string
          enum:
            - oc
            - kubectl
          default: oc
          description: The program that commands call.
        include:
          type: array
          items:
            type: string
            enum:
              - patchedManifest
              - patchedYaml
          description: Adds the patched CSV as an object, as text, or both.
        format:
          type: string
          enum:
            - json
            - yaml
            - text
            - markdown
            - sarif
            - gitlab
            - junit
            - openreports
            - raw
          description: The form of the reply. `raw` is the bare product, such as the patch or the values, for a pipe.
        failOn:
          type: string
          enum:
            - error
            - warning
          description: Answer with status 422 when a finding is at least this severe. The report stays the same.
        ignore:
          type: array
          items:
            type: string
          description: Rule ids whose findings are dropped before `ok` is decided.
        redact:
          type: boolean
          description: Masks the site context's credentials, and on `/v1/ssp/*` the request's too. On by default for `text` and `markdown`.
        filename:
          type: string
          maxLength: 1024
          description: The name of a plain body, for the locations of findings.
        context:
          type: boolean
          description: "`false` leaves the site context out."
        scope:
          type: string
          description: The scope of the site context to use, such as `clusters/prod` or just `prod`. Without it, only its shared files count.
      description: "An envelope: manifests, and beside them the options, which beat those in the query."
    Manifests:
      anyOf:
        - type: string
        - type: array
          items:
            anyOf:
              - type: string
              - $ref: "#/components/schemas/File"
              - type: object
                additionalProperties: {}
        - type: object
          additionalProperties: {}
      description: YAML text, one object, or an array of objects, YAML texts and files.
    File:
      type: object
      properties:
        name:
          type: string
        content:
          type: string
          description: YAML or JSON text.
      required:
        - name
        - content
      description: A named text. Findings in it carry the name.
    ResourceOverride:
      type: object
      properties:
        container:
          type: string
          description: The name of a container or an init container. Takes `*`.
        deployment:
          type: string
          description: Takes `*`. Without it, every deployment is searched.
        requests:
          type: object
          additionalProperties:
            type:
              - string
              - number
              - "null"
          description: Quantities by resource name. Null removes the key.
        limits:
          type: object
          additionalProperties:
            type:
              - string
              - number
              - "null"
          description: Quantities by resource name. Null removes the key.
      required:
        - container
      additionalProperties: false
      description: The resources that some containers should have.
    CsvInspectReport:
      type: object
      properties:
        ok:
          type: boolean
          description: True when no finding is an error.
        summary:
          $ref: "#/components/schemas/Summary"
        counts:
          type: object
          properties:
            valid:
              type: integer
            invalid:
              type: integer
            pending:
              type: integer
            skipped:
              type: integer
          required:
            - valid
            - invalid
            - pending
            - skipped
          description: Where a whole repository was checked.
        findings:
          type: array
          items:
            $ref: "#/components/schemas/Finding"
          description: Errors first.
        valueChanges:
          type: array
          items:
            $ref: "#/components/schemas/ValueChanges"
          description: Where a repository was checked with `previous`.
        truncated:
          type: boolean
          description: True when there were more findings than are returned.
        contextRevision:
          type: string
          description: The hash of the site context, when one was used.
        results:
          type: array
          items:
            $ref: "#/components/schemas/CsvInspectResult"
          description: In input order.
      required:
        - ok
        - summary
        - findings
        - results
    CsvInspectResult:
      type: object
      properties:
        resource:
          $ref: "#/components/schemas/Resource"
        namespace:
          anyOf:
            - type: string
            - type: "null"
          description: Where the CSV is installed. Null when nothing tells.
        copied:
          type: boolean
          description: True for a copy that OLM made in a watched namespace. It runs nothing.
        subscription:
          anyOf:
            - $ref: "#/components/schemas/Resource"
            - type: "null"
          description: The CSV's Subscription, if it was in the input.
        containers:
          type: array
          items:
            $ref: "#/components/schemas/CsvContainer"
        totals:
          type: object
          properties:
            declared:
              $ref: "#/components/schemas/ResourceTotals"
            effective:
              $ref: "#/components/schemas/ResourceTotals"
          required:
            - declared
            - effective
        deployments:
          type: array
          items:
            type: object
            additionalProperties: {}
          description: The Deployments with all of `spec.config` applied, when `include` names them.
      required:
        - resource
        - namespace
        - copied
        - subscription
        - containers
        - totals
      description: What one ClusterServiceVersion runs.
    CsvContainer:
      type: object
      properties:
        deployment:
          type: string
        deploymentIndex:
          type: integer
        name:
          type: string
        index:
          type: integer
          description: Its position among the containers, or among the init containers.
        init:
          type: boolean
        pointer:
          type: string
          description: Where the container stands in the CSV.
        declared:
          type: object
          properties:
            requests:
              type: object
              additionalProperties:
                anyOf:
                  - type: string
                  - type: number
            limits:
              type: object
              additionalProperties:
                anyOf:
                  - type: string
                  - type: number
            claims:
              type: array
              items: {}
          description: What the CSV says.
        effective:
          type: object
          properties:
            requests:
              type: object
              additionalProperties:
                anyOf:
                  - type: string
                  - type: number
            limits:
              type: object
              additionalProperties:
                anyOf:
                  - type: string
                  - type: number
            claims:
              type: array
              items: {}
          description: What it runs with, once the Subscription and the LimitRanges of the namespace are applied.
        fromLimitRange:
          type: array
          items:
            type: string
          description: The fields of `effective` that a LimitRange fills in, such as `limits.cpu`.
      required:
        - deployment
        - deploymentIndex
        - name
        - index
        - init
        - pointer
        - declared
        - effective
      description: One container of an operator's deployments.
    CsvInspectRequest:
      type: object
      properties:
        manifests:
          $ref: "#/components/schemas/Manifests"
        files:
          type: array
          items:
            $ref: "#/components/schemas/File"
        csv:
          type: string
          description: Only CSVs of this name, with or without the version. Takes `*`.
        namespace:
          type: string
          description: Where the operator is installed. By default that of a CSV from a cluster, else the Subscription's.
        include:
          type: array
          items:
            type: string
            enum:
              - deployments
          description: "`deployments` adds the Deployments as OLM makes them, with all of `spec.config` applied."
        format:
          type: string
          enum:
            - json
            - yaml
            - text
            - markdown
            - sarif
            - gitlab
            - junit
            - openreports
            - raw
          description: The form of the reply. `raw` is the bare product, such as the patch or the values, for a pipe.
        failOn:
          type: string
          enum:
            - error
            - warning
          description: Answer with status 422 when a finding is at least this severe. The report stays the same.
        ignore:
          type: array
          items:
            type: string
          description: Rule ids whose findings are dropped before `ok` is decided.
        redact:
          type: boolean
          description: Masks the site context's credentials, and on `/v1/ssp/*` the request's too. On by default for `text` and `markdown`.
        filename:
          type: string
          maxLength: 1024
          description: The name of a plain body, for the locations of findings.
        context:
          type: boolean
          description: "`false` leaves the site context out."
        scope:
          type: string
          description: The scope of the site context to use, such as `clusters/prod` or just `prod`. Without it, only its shared files count.
      description: "An envelope: manifests, and beside them the options, which beat those in the query."
    CsvPolicyReport:
      type: object
      properties:
        ok:
          type: boolean
          description: True when no finding is an error.
        summary:
          $ref: "#/components/schemas/Summary"
        counts:
          type: object
          properties:
            valid:
              type: integer
            invalid:
              type: integer
            pending:
              type: integer
            skipped:
              type: integer
          required:
            - valid
            - invalid
            - pending
            - skipped
          description: Where a whole repository was checked.
        findings:
          type: array
          items:
            $ref: "#/components/schemas/Finding"
          description: Errors first.
        valueChanges:
          type: array
          items:
            $ref: "#/components/schemas/ValueChanges"
          description: Where a repository was checked with `previous`.
        truncated:
          type: boolean
          description: True when there were more findings than are returned.
        contextRevision:
          type: string
          description: The hash of the site context, when one was used.
        results:
          type: array
          items:
            $ref: "#/components/schemas/CsvPolicyResult"
          description: In input order.
      required:
        - ok
        - summary
        - findings
        - results
    CsvPolicyResult:
      type: object
      properties:
        operator:
          type: string
          description: The CSV's name without its version, or the ClusterExtension's name.
        namespace:
          type: string
          description: The only namespace in which the fix acts.
        engine:
          type: string
          enum:
            - subscription
            - kyverno
            - kyverno-cel
            - native
            - cronjob
            - runbook
            - webhook
        manifests:
          type: array
          items:
            type: object
            additionalProperties: {}
          description: To apply or commit. None for `runbook`, and for `webhook` an OperatorResources for the site context.
        steps:
          type: array
          items:
            $ref: "#/components/schemas/CsvPolicyStep"
          description: In order.
        alternatives:
          type: array
          items:
            $ref: "#/components/schemas/CsvPolicyAlternative"
      required:
        - operator
        - namespace
        - engine
        - manifests
        - steps
        - alternatives
      description: A lasting fix for one operator.
    CsvPolicyStep:
      type: object
      properties:
        title:
          type: string
        command:
          type: string
          description: To paste into a POSIX shell.
      required:
        - title
      description: One thing to do.
    CsvPolicyAlternative:
      type: object
      properties:
        id:
          type: string
          enum:
            - patch
            - subscription
            - kyverno
            - kyverno-cel
            - native
            - cronjob
            - runbook
            - webhook
          description: An engine, or `patch` for `/v1/csv/patch`.
        survivesUpgrade:
          type: boolean
          description: Whether the values return without a person.
        window:
          type: string
          description: How long a new version runs with its own values.
        extraComponent:
          anyOf:
            - type: string
            - type: "null"
          description: What must be installed for it.
        effort:
          type: string
      required:
        - id
        - survivesUpgrade
        - window
        - extraComponent
        - effort
      description: One way to set the resources, for comparison.
    CsvPolicyRequest:
      type: object
      properties:
        manifests:
          $ref: "#/components/schemas/Manifests"
        files:
          type: array
          items:
            $ref: "#/components/schemas/File"
        engine:
          type: string
          enum:
            - subscription
            - kyverno
            - kyverno-cel
            - native
            - cronjob
            - runbook
            - webhook
          description: What keeps the resources in place. Required, unless each OperatorResources names its own. Choose subscription for an operator with one container; native on Kubernetes 1.36 or later, where it needs nothing else; kyverno-cel with Kyverno 1.17 or later; kyverno with an older Kyverno; webhook where Lotse runs as an admission webhook; cronjob where there is no policy engine; or runbook to approve and patch each upgrade by hand.
        overrides:
          type: array
          items:
            $ref: "#/components/schemas/ResourceOverride"
          description: What to set, and where. Later entries win.
        container:
          type: string
          description: "Short form of one override: the container. Takes `*`."
        deployment:
          type: string
          description: "Short form of one override: the deployment. Takes `*`."
        requests:
          anyOf:
            - type: array
              items:
                type: string
            - type: string
            - type: object
              additionalProperties: {}
          description: "Short form of one override: `cpu=400m,memory=1Gi`. `cpu=null` removes the key."
        limits:
          anyOf:
            - type: array
              items:
                type: string
            - type: string
            - type: object
              additionalProperties: {}
          description: "Short form of one override: `cpu=1,memory=2Gi`. `cpu=null` removes the key."
        csv:
          type: string
          description: Only CSVs of this name, with or without the version. Takes `*`.
        namespace:
          type: string
          description: Where the operator is installed. By default that of a CSV from a cluster, else the Subscription's.
        kubernetesVersion:
          type: string
          default: "1.36"
          description: "For `native`: picks v1alpha1 (from 1.32), v1beta1 (from 1.34) or v1 (from 1.36)."
        schedule:
          type: string
          maxLength: 512
          default: "*/10 * * * *"
          description: "For `cronjob`: when it runs."
        image:
          type: string
          maxLength: 512
          description: "For `cronjob`: an image with `/bin/sh` and `oc` or `kubectl`. The default depends on `cli`."
        cli:
          type: string
          enum:
            - oc
            - kubectl
          default: oc
          description: The program that commands call.
        format:
          type: string
          enum:
            - json
            - yaml
            - text
            - markdown
            - sarif
            - gitlab
            - junit
            - openreports
            - raw
          description: The form of the reply. `raw` is the bare product, such as the patch or the values, for a pipe.
        failOn:
          type: string
          enum:
            - error
            - warning
          description: Answer with status 422 when a finding is at least this severe. The report stays the same.
        ignore:
          type: array
          items:
            type: string
          description: Rule ids whose findings are dropped before `ok` is decided.
        redact:
          type: boolean
          description: Masks the site context's credentials, and on `/v1/ssp/*` the request's too. On by default for `text` and `markdown`.
        filename:
          type: string
          maxLength: 1024
          description: The name of a plain body, for the locations of findings.
        context:
          type: boolean
          description: "`false` leaves the site context out."
        scope:
          type: string
          description: The scope of the site context to use, such as `clusters/prod` or just `prod`. Without it, only its shared files count.
      description: "An envelope: manifests, and beside them the options, which beat those in the query."
    CsvSimulateReport:
      type: object
      properties:
        ok:
          type: boolean
          description: True when no finding is an error.
        summary:
          $ref: "#/components/schemas/Summary"
        counts:
          type: object
          properties:
            valid:
              type: integer
            invalid:
              type: integer
            pending:
              type: integer
            skipped:
              type: integer
          required:
            - valid
            - invalid
            - pending
            - skipped
          description: Where a whole repository was checked.
        findings:
          type: array
          items:
            $ref: "#/components/schemas/Finding"
          description: Errors first.
        valueChanges:
          type: array
          items:
            $ref: "#/components/schemas/ValueChanges"
          description: Where a repository was checked with `previous`.
        truncated:
          type: boolean
          description: True when there were more findings than are returned.
        contextRevision:
          type: string
          description: The hash of the site context, when one was used.
        results:
          type: array
          items:
            $ref: "#/components/schemas/CsvSimulation"
          description: In input order.
      required:
        - ok
        - summary
        - findings
        - results
    CsvSimulation:
      type: object
      properties:
        resource:
          $ref: "#/components/schemas/Resource"
        namespace:
          anyOf:
            - type: string
            - type: "null"
          description: "Where it was tried: the option's, else the CSV's own."
        rules:
          type: array
          items:
            $ref: "#/components/schemas/SimulatedRule"
          description: In the order in which they ran.
        complete:
          type: boolean
          description: False when a rule that may change the CSV was not evaluated. Later outcomes, `patch`, `totals.after` and `patchedManifest` then leave that rule out, and a cluster may give something else.
        patch:
          type: array
          items:
            type: object
            properties:
              op:
                type: string
                enum:
                  - add
                  - remove
                  - replace
                  - test
              path:
                type: string
              value: {}
            required:
              - op
              - path
          description: What the evaluated rules change together. A policy that fails changes nothing.
        totals:
          type: object
          properties:
            before:
              $ref: "#/components/schemas/ResourceTotals"
            after:
              anyOf:
                - $ref: "#/components/schemas/ResourceTotals"
                - type: "null"
              description: Null when the changed CSV cannot be read.
          required:
            - before
            - after
          description: As the operator runs, so with its Subscription's override.
        patchedManifest:
          type: object
          additionalProperties: {}
          description: With `include=patchedManifest`.
      required:
        - resource
        - namespace
        - rules
        - complete
        - patch
        - totals
      description: What the policies do with one CSV.
    SimulatedRule:
      type: object
      properties:
        policy:
          type: string
        rule:
          type: string
          description: Its name, or `mutations[0]` in a policy in CEL. Empty for a PolicyException.
        outcome:
          type: string
          enum:
            - applied
            - unchanged
            - not-matched
            - error
            - not-evaluated
          description: "unchanged: the rule is skipped, or its patch changes nothing. not-matched: also for an excluded CSV."
        message:
          type: string
          description: Why.
      required:
        - policy
        - rule
        - outcome
        - message
      description: What one rule does with one CSV.
    CsvSimulateRequest:
      type: object
      properties:
        manifests:
          $ref: "#/components/schemas/Manifests"
        files:
          type: array
          items:
            $ref: "#/components/schemas/File"
        csv:
          type: string
          description: Only CSVs of this name, with or without the version. Takes `*`.
        namespace:
          type: string
          description: Where the operator is installed. By default a CSV's own, as written.
        operation:
          type: string
          enum:
            - CREATE
            - UPDATE
          description: What happens to the CSV. An upgrade is a CREATE, the default.
        include:
          type: array
          items:
            type: string
            enum:
              - patchedManifest
          description: "`patchedManifest` adds the changed CSV."
        format:
          type: string
          enum:
            - json
            - yaml
            - text
            - markdown
            - sarif
            - gitlab
            - junit
            - openreports
            - raw
          description: The form of the reply. `raw` is the bare product, such as the patch or the values, for a pipe.
        failOn:
          type: string
          enum:
            - error
            - warning
          description: Answer with status 422 when a finding is at least this severe. The report stays the same.
        ignore:
          type: array
          items:
            type: string
          description: Rule ids whose findings are dropped before `ok` is decided.
        redact:
          type: boolean
          description: Masks the site context's credentials, and on `/v1/ssp/*` the request's too. On by default for `text` and `markdown`.
        filename:
          type: string
          maxLength: 1024
          description: The name of a plain body, for the locations of findings.
        context:
          type: boolean
          description: "`false` leaves the site context out."
        scope:
          type: string
          description: The scope of the site context to use, such as `clusters/prod` or just `prod`. Without it, only its shared files count.
      description: "An envelope: manifests, and beside them the options, which beat those in the query."
    CsvDriftReport:
      type: object
      properties:
        ok:
          type: boolean
          description: True when no finding is an error.
        summary:
          $ref: "#/components/schemas/Summary"
        counts:
          type: object
          properties:
            valid:
              type: integer
            invalid:
              type: integer
            pending:
              type: integer
            skipped:
              type: integer
          required:
            - valid
            - invalid
            - pending
            - skipped
          description: Where a whole repository was checked.
        findings:
          type: array
          items:
            $ref: "#/components/schemas/Finding"
          description: Errors first.
        valueChanges:
          type: array
          items:
            $ref: "#/components/schemas/ValueChanges"
          description: Where a repository was checked with `previous`.
        truncated:
          type: boolean
          description: True when there were more findings than are returned.
        contextRevision:
          type: string
          description: The hash of the site context, when one was used.
        results:
          type: array
          items:
            $ref: "#/components/schemas/CsvDriftResult"
          description: In input order.
      required:
        - ok
        - summary
        - findings
        - results
    CsvDriftResult:
      type: object
      properties:
        resource:
          $ref: "#/components/schemas/Resource"
        inSync:
          type: boolean
        differences:
          type: array
          items:
            $ref: "#/components/schemas/CsvDifference"
          description: For a CSV, with its Subscription's override applied.
        cause:
          anyOf:
            - $ref: "#/components/schemas/CsvDriftCause"
            - type: "null"
          description: Null when it is in sync, or when the input does not show why not.
      required:
        - resource
        - inSync
        - differences
        - cause
      description: Whether one CSV, Deployment or Pod has the wanted resources.
    CsvDifference:
      type: object
      properties:
        container:
          type: string
        deployment:
          type: string
          description: For a CSV, which may have several.
        field:
          type: string
          description: Such as `requests.cpu`.
        want:
          anyOf:
            - type: string
            - type: "null"
          description: Null when the key should be absent.
        actual:
          anyOf:
            - type: string
            - type: "null"
          description: Null when the key is absent.
      required:
        - container
        - field
        - want
        - actual
      description: One value that is not as the overrides want it.
    CsvDriftCause:
      type: string
      enum:
        - subscription-override
        - csv-not-patched
        - not-rolled-out
    CsvDriftRequest:
      type: object
      properties:
        manifests:
          $ref: "#/components/schemas/Manifests"
        files:
          type: array
          items:
            $ref: "#/components/schemas/File"
        overrides:
          type: array
          items:
            $ref: "#/components/schemas/ResourceOverride"
          description: What to set, and where. Later entries win.
        container:
          type: string
          description: "Short form of one override: the container. Takes `*`."
        deployment:
          type: string
          description: "Short form of one override: the deployment. Takes `*`."
        requests:
          anyOf:
            - type: array
              items:
                type: string
            - type: string
            - type: object
              additionalProperties: {}
          description: "Short form of one override: `cpu=400m,memory=1Gi`. `cpu=null` removes the key."
        limits:
          anyOf:
            - type: array
              items:
                type: string
            - type: string
            - type: object
              additionalProperties: {}
          description: "Short form of one override: `cpu=1,memory=2Gi`. `cpu=null` removes the key."
        csv:
          type: string
          description: Only CSVs of this name, with or without the version. Takes `*`.
        namespace:
          type: string
          description: Where the operator is installed. By default that of a CSV from a cluster, else the Subscription's.
        format:
          type: string
          enum:
            - json
            - yaml
            - text
            - markdown
            - sarif
            - gitlab
            - junit
            - openreports
            - raw
          description: The form of the reply. `raw` is the bare product, such as the patch or the values, for a pipe.
        failOn:
          type: string
          enum:
            - error
            - warning
          description: Answer with status 422 when a finding is at least this severe. The report stays the same.
        ignore:
          type: array
          items:
            type: string
          description: Rule ids whose findings are dropped before `ok` is decided.
        redact:
          type: boolean
          description: Masks the site context's credentials, and on `/v1/ssp/*` the request's too. On by default for `text` and `markdown`.
        filename:
          type: string
          maxLength: 1024
          description: The name of a plain body, for the locations of findings.
        context:
          type: boolean
          description: "`false` leaves the site context out."
        scope:
          type: string
          description: The scope of the site context to use, such as `clusters/prod` or just `prod`. Without it, only its shared files count.
      description: "An envelope: manifests, and beside them the options, which beat those in the query."
    CsvInventoryReport:
      type: object
      properties:
        ok:
          type: boolean
          description: True when no finding is an error.
        summary:
          $ref: "#/components/schemas/Summary"
        counts:
          type: object
          properties:
            valid:
              type: integer
            invalid:
              type: integer
            pending:
              type: integer
            skipped:
              type: integer
          required:
            - valid
            - invalid
            - pending
            - skipped
          description: Where a whole repository was checked.
        findings:
          type: array
          items:
            $ref: "#/components/schemas/Finding"
          description: Errors first.
        valueChanges:
          type: array
          items:
            $ref: "#/components/schemas/ValueChanges"
          description: Where a repository was checked with `previous`.
        truncated:
          type: boolean
          description: True when there were more findings than are returned.
        contextRevision:
          type: string
          description: The hash of the site context, when one was used.
        results:
          type: array
          items:
            $ref: "#/components/schemas/CsvInventoryResult"
          description: In input order.
      required:
        - ok
        - summary
        - findings
        - results
    CsvInventoryResult:
      type: object
      properties:
        resource:
          type: object
          properties:
            apiVersion:
              type: string
            kind:
              type: string
            name:
              type: string
            namespace:
              type: string
          required:
            - apiVersion
            - kind
            - name
          description: The CSV, or the ClusterExtension.
        namespace:
          anyOf:
            - type: string
            - type: "null"
          description: Where it is installed. Null when nothing tells.
        subscription:
          anyOf:
            - $ref: "#/components/schemas/Resource"
            - type: "null"
          description: The CSV's Subscription, if it was in the input.
        reserved:
          type: object
          properties:
            cpuMillis:
              type: number
            memoryBytes:
              type: number
          required:
            - cpuMillis
            - memoryBytes
          description: The requests of all its pods, as the scheduler counts them.
        used:
          anyOf:
            - $ref: "#/components/schemas/CpuAndMemory"
            - type: "null"
          description: A pod's peak times replicas, over the deployments that have samples. Null without metrics.
        reclaimable:
          anyOf:
            - $ref: "#/components/schemas/CpuAndMemory"
            - type: "null"
          description: What the suggestion frees. Null without metrics.
        containers:
          type: array
          items:
            $ref: "#/components/schemas/CsvInventoryContainer"
        suggestion:
          anyOf:
            - $ref: "#/components/schemas/OperatorResources"
            - type: "null"
          description: Lower requests, where they are worth a change.
      required:
        - resource
        - namespace
        - subscription
        - reserved
        - used
        - reclaimable
        - containers
        - suggestion
      description: What one operator reserves, uses and could give back.
    CpuAndMemory:
      type: object
      properties:
        cpuMillis:
          type: number
        memoryBytes:
          type: number
      required:
        - cpuMillis
        - memoryBytes
      description: Thousandths of a core, and bytes.
    CsvInventoryContainer:
      type: object
      properties:
        deployment:
          type: string
        name:
          type: string
        effective:
          type: object
          properties:
            requests:
              type: object
              additionalProperties:
                anyOf:
                  - type: string
                  - type: number
            limits:
              type: object
              additionalProperties:
                anyOf:
                  - type: string
                  - type: number
            claims:
              type: array
              items: {}
          description: What it runs with.
        used:
          anyOf:
            - $ref: "#/components/schemas/CpuAndMemory"
            - type: "null"
          description: Its peak in any one pod. Null without a sample.
        oomKilled:
          type: boolean
      required:
        - deployment
        - name
        - effective
        - used
        - oomKilled
      description: One of an operator's containers, with its use.
    OperatorResources:
      type: object
      properties:
        apiVersion:
          type: string
          enum:
            - lotse/v1
        kind:
          type: string
          enum:
            - OperatorResources
        metadata:
          type: object
          properties:
            name:
              type: string
            namespace:
              type: string
              description: Where the operator is installed. Without it, in any namespace.
            annotations:
              type: object
              additionalProperties:
                type: string
          required:
            - name
        spec:
          type: object
          properties:
            csv:
              type: string
              description: The CSV's name, usually without its version, or a ClusterExtension's name or package. Takes `*`.
            engine:
              type: string
              enum:
                - subscription
                - kyverno
                - kyverno-cel
                - native
                - cronjob
                - runbook
                - webhook
              description: What keeps the resources in place. The option of the same name wins.
            overrides:
              type: array
              items:
                $ref: "#/components/schemas/ResourceOverride"
              minItems: 1
              description: What to set, and where. Later entries win.
          required:
            - csv
            - overrides
      required:
        - apiVersion
        - kind
        - metadata
        - spec
      description: The resources that one operator's containers should have. Send it with the manifests, or keep it in the site context. It never goes to a cluster.
    CsvInventoryRequest:
      type: object
      properties:
        manifests:
          $ref: "#/components/schemas/Manifests"
        files:
          type: array
          items:
            $ref: "#/components/schemas/File"
        csv:
          type: string
          description: Only CSVs of this name, with or without the version. Takes `*`.
        headroom:
          type: number
          minimum: 1
          maximum: 100
          default: 2
          description: A suggested request is the peak of use times this.
        format:
          type: string
          enum:
            - json
            - yaml
            - text
            - markdown
            - sarif
            - gitlab
            - junit
            - openreports
            - raw
          description: The form of the reply. `raw` is the bare product, such as the patch or the values, for a pipe.
        failOn:
          type: string
          enum:
            - error
            - warning
          description: Answer with status 422 when a finding is at least this severe. The report stays the same.
        ignore:
          type: array
          items:
            type: string
          description: Rule ids whose findings are dropped before `ok` is decided.
        redact:
          type: boolean
          description: Masks the site context's credentials, and on `/v1/ssp/*` the request's too. On by default for `text` and `markdown`.
        filename:
          type: string
          maxLength: 1024
          description: The name of a plain body, for the locations of findings.
        context:
          type: boolean
          description: "`false` leaves the site context out."
        scope:
          type: string
          description: The scope of the site context to use, such as `clusters/prod` or just `prod`. Without it, only its shared files count.
      description: "An envelope: manifests, and beside them the options, which beat those in the query."
    KastenResourcesReport:
      type: object
      properties:
        ok:
          type: boolean
          description: True when no finding is an error.
        summary:
          $ref: "#/components/schemas/Summary"
        counts:
          type: object
          properties:
            valid:
              type: integer
            invalid:
              type: integer
            pending:
              type: integer
            skipped:
              type: integer
          required:
            - valid
            - invalid
            - pending
            - skipped
          description: Where a whole repository was checked.
        findings:
          type: array
          items:
            $ref: "#/components/schemas/Finding"
          description: Errors first.
        valueChanges:
          type: array
          items:
            $ref: "#/components/schemas/ValueChanges"
          description: Where a repository was checked with `previous`.
        truncated:
          type: boolean
          description: True when there were more findings than are returned.
        contextRevision:
          type: string
          description: The hash of the site context, when one was used.
        results:
          type: array
          items:
            $ref: "#/components/schemas/KastenResources"
          description: In input order.
      required:
        - ok
        - summary
        - findings
        - results
    KastenResources:
      type: object
      properties:
        resource:
          $ref: "#/components/schemas/Resource"
        chartVersion:
          type: string
          description: The version of Kasten's chart that the defaults come from.
        components:
          type: array
          items:
            $ref: "#/components/schemas/KastenComponent"
          description: As the K10 stands, before the patch.
        workerPods:
          $ref: "#/components/schemas/KastenWorkerPods"
        patch:
          type: array
          items:
            type: object
            properties:
              op:
                type: string
                enum:
                  - add
                  - remove
                  - replace
                  - test
              path:
                type: string
              value: {}
            required:
              - op
              - path
          description: For the K10. Empty without overrides, and when the values already hold.
        changes:
          type: array
          items:
            $ref: "#/components/schemas/KastenChange"
          description: What the patch changes for each container.
      required:
        - resource
        - chartVersion
        - components
        - workerPods
        - patch
        - changes
      description: The resources of one Kasten installation's own pods.
    KastenComponent:
      type: object
      properties:
        workload:
          type: string
        container:
          type: string
        resources:
          anyOf:
            - $ref: "#/components/schemas/ContainerResources"
            - type: "null"
          description: The values at `source`. Null where none is set, or where Lotse cannot tell.
        source:
          type: string
          description: The values path that won, or `chart-default`.
        effective:
          anyOf:
            - $ref: "#/components/schemas/ContainerResources"
            - type: "null"
          description: What it runs with, the chart's defaults included. Null for no resources.
      required:
        - workload
        - container
        - resources
        - source
        - effective
      description: A container of one of Kasten's services.
    ContainerResources:
      type: object
      properties:
        requests:
          type: object
          additionalProperties:
            anyOf:
              - type: string
              - type: number
        limits:
          type: object
          additionalProperties:
            anyOf:
              - type: string
              - type: number
        claims:
          type: array
          items: {}
      description: A container's resources block, with quantities as written.
    KastenWorkerPods:
      type: object
      properties:
        podType:
          type: string
          description: "`*` stands for any type that no ActionPodSpec names."
        resources:
          anyOf:
            - $ref: "#/components/schemas/ContainerResources"
            - type: "null"
          description: The values at `source`. Null where none is set, or where Lotse cannot tell.
        source:
          type: string
          description: "`ActionPodSpec/<namespace>/<name>`, a values path, `chart-default` or `unknown`."
        sources:
          type: object
          additionalProperties:
            type: string
          description: The source of each value, by field, such as `requests.cpu`.
        metricSidecar:
          type: object
          properties:
            resources:
              anyOf:
                - $ref: "#/components/schemas/ContainerResources"
                - type: "null"
              description: The values at `source`. Null where none is set, or where Lotse cannot tell.
            source:
              type: string
              description: The values path that won, or `chart-default`.
            sources:
              type: object
              additionalProperties:
                type: string
              description: The source of each value, by field, such as `requests.cpu`.
          required:
            - resources
            - source
            - sources
      required:
        - podType
        - resources
        - source
        - sources
        - metricSidecar
      description: The pods that Kasten starts for an action.
    KastenChange:
      type: object
      properties:
        workload:
          type: string
        container:
          type: string
        field:
          type: string
          description: Such as `requests.cpu`.
        from:
          type: string
        to:
          type: string
      required:
        - workload
        - container
        - field
    KastenResourcesRequest:
      type: object
      properties:
        manifests:
          $ref: "#/components/schemas/Manifests"
        files:
          type: array
          items:
            $ref: "#/components/schemas/File"
        overrides:
          type: array
          items:
            $ref: "#/components/schemas/ResourceOverride"
          description: What to set, and where. Later entries win.
        container:
          type: string
          description: "Short form of one override: the container. Takes `*`."
        deployment:
          type: string
          description: "Short form of one override: the deployment. Takes `*`."
        requests:
          anyOf:
            - type: array
              items:
                type: string
            - type: string
            - type: object
              additionalProperties: {}
          description: "Short form of one override: `cpu=400m,memory=1Gi`. `cpu=null` removes the key."
        limits:
          anyOf:
            - type: array
              items:
                type: string
            - type: string
            - type: object
              additionalProperties: {}
          description: "Short form of one override: `cpu=1,memory=2Gi`. `cpu=null` removes the key."
        podType:
          type: string
          minLength: 1
          maxLength: 253
          description: The type of worker pod to look at.
        namespace:
          type: string
          description: The application's namespace, whose binding then counts.
        actionPodSpec:
          type: string
          description: "The ActionPodSpec that the backup policy names: `name` or `namespace/name`."
        manifest:
          type: string
          maxLength: 1024
          description: "A manifest of the site context, taken as if it had been sent: `Kind/name` or `Kind/namespace/name`."
        format:
          type: string
          enum:
            - json
            - yaml
            - text
            - markdown
            - sarif
            - gitlab
            - junit
            - openreports
            - raw
          description: The form of the reply. `raw` is the bare product, such as the patch or the values, for a pipe.
        failOn:
          type: string
          enum:
            - error
            - warning
          description: Answer with status 422 when a finding is at least this severe. The report stays the same.
        ignore:
          type: array
          items:
            type: string
          description: Rule ids whose findings are dropped before `ok` is decided.
        redact:
          type: boolean
          description: Masks the site context's credentials, and on `/v1/ssp/*` the request's too. On by default for `text` and `markdown`.
        filename:
          type: string
          maxLength: 1024
          description: The name of a plain body, for the locations of findings.
        context:
          type: boolean
          description: "`false` leaves the site context out."
        scope:
          type: string
          description: The scope of the site context to use, such as `clusters/prod` or just `prod`. Without it, only its shared files count.
      description: "An envelope: manifests, and beside them the options, which beat those in the query."
    SspMergeReport:
      type: object
      properties:
        ok:
          type: boolean
          description: True when no finding is an error.
        summary:
          $ref: "#/components/schemas/Summary"
        counts:
          type: object
          properties:
            valid:
              type: integer
            invalid:
              type: integer
            pending:
              type: integer
            skipped:
              type: integer
          required:
            - valid
            - invalid
            - pending
            - skipped
          description: Where a whole repository was checked.
        findings:
          type: array
          items:
            $ref: "#/components/schemas/Finding"
          description: Errors first.
        valueChanges:
          type: array
          items:
            $ref: "#/components/schemas/ValueChanges"
          description: Where a repository was checked with `previous`.
        truncated:
          type: boolean
          description: True when there were more findings than are returned.
        contextRevision:
          type: string
          description: The hash of the site context, when one was used.
        results:
          type: array
          items:
            $ref: "#/components/schemas/SspMergeResult"
          description: In input order.
      required:
        - ok
        - summary
        - findings
        - results
    SspMergeResult:
      type: object
      properties:
        service:
          type: string
          description: The name of the ShturvalServiceConfig.
        resource:
          anyOf:
            - $ref: "#/components/schemas/Resource"
            - type: "null"
          description: The service config. Null when it is not in the input.
        applied:
          type: boolean
          description: False when the mode is not auto. The values are computed all the same.
        patched:
          type: boolean
          description: "The platform's Patched status: there is a patch, and it is applied."
        patches:
          type: array
          items:
            $ref: "#/components/schemas/SspPatch"
          description: Lowest priority first.
        values:
          type: object
          additionalProperties: {}
          description: What Helm is given.
        provenance:
          type: array
          items:
            $ref: "#/components/schemas/SspProvenance"
          description: One entry for each leaf of `values`.
        conflicts:
          type: array
          items:
            $ref: "#/components/schemas/SspConflict"
        winningOrder:
          type: integer
          description: "With `path`: the `patchOrder` that beats every patch that sets it."
        changes:
          type: array
          items:
            $ref: "#/components/schemas/SspChange"
          description: "With `without` or `previous`: the leaves that differ."
        helmValues:
          type: object
          additionalProperties: {}
          description: "With a chart: what templates see as `.Values`."
        redacted:
          type: boolean
          description: True when a credential in this result was masked.
      required:
        - service
        - resource
        - applied
        - patched
        - patches
        - values
        - provenance
        - conflicts
      description: The merged values of one service.
    SspPatch:
      type: object
      properties:
        name:
          type: string
        patchOrder:
          type:
            - integer
            - "null"
          description: Null when the patch has none.
        system:
          type: boolean
          description: The platform made it.
      required:
        - name
        - patchOrder
        - system
    SspProvenance:
      type: object
      properties:
        pointer:
          type: string
          description: An RFC 6901 pointer into `values`.
        source:
          $ref: "#/components/schemas/SspSource"
        location:
          $ref: "#/components/schemas/Location"
        overrides:
          type: array
          items:
            type: object
            properties:
              source:
                $ref: "#/components/schemas/SspSource"
              value: {}
            required:
              - source
          description: What lower layers say at this pointer, lowest first.
      required:
        - pointer
        - source
        - overrides
      description: Where one leaf comes from. A list or an empty map is a leaf.
    SspSource:
      type: object
      properties:
        kind:
          type: string
        name:
          type: string
      required:
        - kind
        - name
      description: "A layer: the service config or a patch."
    SspConflict:
      type: object
      properties:
        pointer:
          type: string
          description: An RFC 6901 pointer into `values`.
        patches:
          type: array
          items:
            type: string
          description: Their names.
      required:
        - pointer
        - patches
      description: Patches that disagree, and whose order is not certain.
    SspMergeRequest:
      type: object
      properties:
        manifests:
          $ref: "#/components/schemas/Manifests"
        files:
          type: array
          items:
            $ref: "#/components/schemas/File"
        service:
          type: string
          description: Only this service. With a site context, the body may then be empty.
        path:
          type: string
          maxLength: 1024
          description: A JSON Pointer or a dotted path. Narrows `provenance` and `conflicts`, and adds `winningOrder`.
        without:
          type: array
          items:
            type: string
          description: Patches to leave out, to preview a rollback. Adds `changes`.
        previous:
          anyOf:
            - type: string
            - type: array
              items:
                anyOf:
                  - type: string
                  - $ref: "#/components/schemas/File"
                  - type: object
                    additionalProperties: {}
            - type: object
              additionalProperties: {}
          description: The manifests as they were. Adds `changes`, and the rules on edits.
        manifest:
          type: string
          maxLength: 1024
          description: "A manifest of the site context, taken as if it had been sent: `Kind/name` or `Kind/namespace/name`."
        charts:
          type: object
          additionalProperties:
            type: array
            items:
              $ref: "#/components/schemas/File"
          description: For each service, its Helm chart's files. A form takes a .tgz as the part `chart.<service>`, and the command a folder or a .tgz. A chart among the files or in the site context is found by the config's `spec.chart`.
        chartDefaults:
          type: object
          additionalProperties:
            anyOf:
              - type: string
              - type: object
                additionalProperties: {}
          description: For each service, its chart's `values.yaml` alone.
        helm:
          type: number
          enum:
            - 3
            - 4
          description: "The major version of Helm: 4 by default."
        format:
          type: string
          enum:
            - json
            - yaml
            - text
            - markdown
            - sarif
            - gitlab
            - junit
            - openreports
            - raw
          description: The form of the reply. `raw` is the bare product, such as the patch or the values, for a pipe.
        failOn:
          type: string
          enum:
            - error
            - warning
          description: Answer with status 422 when a finding is at least this severe. The report stays the same.
        ignore:
          type: array
          items:
            type: string
          description: Rule ids whose findings are dropped before `ok` is decided.
        redact:
          type: boolean
          description: Masks the site context's credentials, and on `/v1/ssp/*` the request's too. On by default for `text` and `markdown`.
        filename:
          type: string
          maxLength: 1024
          description: The name of a plain body, for the locations of findings.
        context:
          type: boolean
          description: "`false` leaves the site context out."
        scope:
          type: string
          description: The scope of the site context to use, such as `clusters/prod` or just `prod`. Without it, only its shared files count.
      description: "An envelope: manifests, and beside them the options, which beat those in the query."
    SspSetReport:
      type: object
      properties:
        ok:
          type: boolean
          description: True when no finding is an error.
        summary:
          $ref: "#/components/schemas/Summary"
        counts:
          type: object
          properties:
            valid:
              type: integer
            invalid:
              type: integer
            pending:
              type: integer
            skipped:
              type: integer
          required:
            - valid
            - invalid
            - pending
            - skipped
          description: Where a whole repository was checked.
        findings:
          type: array
          items:
            $ref: "#/components/schemas/Finding"
          description: Errors first.
        valueChanges:
          type: array
          items:
            $ref: "#/components/schemas/ValueChanges"
          description: Where a repository was checked with `previous`.
        truncated:
          type: boolean
          description: True when there were more findings than are returned.
        contextRevision:
          type: string
          description: The hash of the site context, when one was used.
        results:
          type: array
          items:
            $ref: "#/components/schemas/SspSetResult"
          description: In input order.
      required:
        - ok
        - summary
        - findings
        - results
    SspSetResult:
      type: object
      properties:
        service:
          type: string
          description: The name of the ShturvalServiceConfig.
        manifests:
          type: array
          items:
            type: object
            additionalProperties: {}
          description: The new or updated patch. Empty when none is needed.
        changes:
          type: array
          items:
            $ref: "#/components/schemas/SspChange"
          description: What it does to the merged values.
      required:
        - service
        - manifests
        - changes
      description: The patch that gives one service the wanted values.
    SspSetRequest:
      type: object
      properties:
        manifests:
          $ref: "#/components/schemas/Manifests"
        files:
          type: array
          items:
            $ref: "#/components/schemas/File"
        service:
          type: string
          description: The service. With a site context, the body may then be empty.
        set:
          anyOf:
            - type: string
            - type: array
              items:
                type: string
          description: "Values as for Helm's `--set`: `a.b=1,c=x`. It may be repeated, and beats `values`."
        values:
          type: object
          additionalProperties: true
          description: Values as a map.
        name:
          type: string
          description: "The name of the patch: `<service>-settings` by default. A patch of that name is updated."
        charts:
          type: object
          additionalProperties:
            type: array
            items:
              $ref: "#/components/schemas/File"
          description: For each service, its Helm chart's files. A form takes a .tgz as the part `chart.<service>`, and the command a folder or a .tgz. A chart among the files or in the site context is found by the config's `spec.chart`.
        chartDefaults:
          type: object
          additionalProperties:
            anyOf:
              - type: string
              - type: object
                additionalProperties: {}
          description: For each service, its chart's `values.yaml` alone.
        helm:
          type: number
          enum:
            - 3
            - 4
          description: "The major version of Helm: 4 by default."
        format:
          type: string
          enum:
            - json
            - yaml
            - text
            - markdown
            - sarif
            - gitlab
            - junit
            - openreports
            - raw
          description: The form of the reply. `raw` is the bare product, such as the patch or the values, for a pipe.
        failOn:
          type: string
          enum:
            - error
            - warning
          description: Answer with status 422 when a finding is at least this severe. The report stays the same.
        ignore:
          type: array
          items:
            type: string
          description: Rule ids whose findings are dropped before `ok` is decided.
        redact:
          type: boolean
          description: Masks the site context's credentials, and on `/v1/ssp/*` the request's too. On by default for `text` and `markdown`.
        filename:
          type: string
          maxLength: 1024
          description: The name of a plain body, for the locations of findings.
        context:
          type: boolean
          description: "`false` leaves the site context out."
        scope:
          type: string
          description: The scope of the site context to use, such as `clusters/prod` or just `prod`. Without it, only its shared files count.
      description: "An envelope: manifests, and beside them the options, which beat those in the query."
    SspExtractReport:
      type: object
      properties:
        ok:
          type: boolean
          description: True when no finding is an error.
        summary:
          $ref: "#/components/schemas/Summary"
        counts:
          type: object
          properties:
            valid:
              type: integer
            invalid:
              type: integer
            pending:
              type: integer
            skipped:
              type: integer
          required:
            - valid
            - invalid
            - pending
            - skipped
          description: Where a whole repository was checked.
        findings:
          type: array
          items:
            $ref: "#/components/schemas/Finding"
          description: Errors first.
        valueChanges:
          type: array
          items:
            $ref: "#/components/schemas/ValueChanges"
          description: Where a repository was checked with `previous`.
        truncated:
          type: boolean
          description: True when there were more findings than are returned.
        contextRevision:
          type: string
          description: The hash of the site context, when one was used.
        results:
          type: array
          items:
            $ref: "#/components/schemas/SspExtractResult"
          description: In input order.
      required:
        - ok
        - summary
        - findings
        - results
    SspExtractResult:
      type: object
      properties:
        service:
          type: string
          description: The name of the ShturvalServiceConfig.
        manifests:
          type: array
          items:
            type: object
            additionalProperties: {}
          description: The new patch. Empty when there is no edit to move.
        redacted:
          type: boolean
          description: True when a credential in this result was masked.
      required:
        - service
        - manifests
      description: The direct edits of one service config, as a patch.
    SspExtractRequest:
      type: object
      properties:
        manifests:
          $ref: "#/components/schemas/Manifests"
        files:
          type: array
          items:
            $ref: "#/components/schemas/File"
        previous:
          anyOf:
            - type: string
            - type: array
              items:
                anyOf:
                  - type: string
                  - $ref: "#/components/schemas/File"
                  - type: object
                    additionalProperties: {}
            - type: object
              additionalProperties: {}
          description: The ShturvalServiceConfig as it was shipped. Required.
        service:
          type: string
          description: Only this service.
        name:
          type: string
          description: "The name of the patch: `<service>-edits` by default."
        patchOrder:
          type: integer
          description: By default above 10000, and above every patch in the input.
        format:
          type: string
          enum:
            - json
            - yaml
            - text
            - markdown
            - sarif
            - gitlab
            - junit
            - openreports
            - raw
          description: The form of the reply. `raw` is the bare product, such as the patch or the values, for a pipe.
        failOn:
          type: string
          enum:
            - error
            - warning
          description: Answer with status 422 when a finding is at least this severe. The report stays the same.
        ignore:
          type: array
          items:
            type: string
          description: Rule ids whose findings are dropped before `ok` is decided.
        redact:
          type: boolean
          description: Masks the site context's credentials, and on `/v1/ssp/*` the request's too. On by default for `text` and `markdown`.
        filename:
          type: string
          maxLength: 1024
          description: The name of a plain body, for the locations of findings.
        context:
          type: boolean
          description: "`false` leaves the site context out."
        scope:
          type: string
          description: The scope of the site context to use, such as `clusters/prod` or just `prod`. Without it, only its shared files count.
      description: "An envelope: manifests, and beside them the options, which beat those in the query."
    MemcachedValidateReport:
      type: object
      properties:
        ok:
          type: boolean
          description: True when no finding is an error.
        summary:
          $ref: "#/components/schemas/Summary"
        counts:
          type: object
          properties:
            valid:
              type: integer
            invalid:
              type: integer
            pending:
              type: integer
            skipped:
              type: integer
          required:
            - valid
            - invalid
            - pending
            - skipped
          description: Where a whole repository was checked.
        findings:
          type: array
          items:
            $ref: "#/components/schemas/Finding"
          description: Errors first.
        valueChanges:
          type: array
          items:
            $ref: "#/components/schemas/ValueChanges"
          description: Where a repository was checked with `previous`.
        truncated:
          type: boolean
          description: True when there were more findings than are returned.
        contextRevision:
          type: string
          description: The hash of the site context, when one was used.
        results:
          type: array
          items:
            $ref: "#/components/schemas/MemcachedValidation"
          description: In input order.
      required:
        - ok
        - summary
        - findings
        - results
    MemcachedValidation:
      type: object
      properties:
        resource:
          $ref: "#/components/schemas/Resource"
        class:
          type: string
          description: The class that it was judged against.
        verdict:
          type: string
          enum:
            - valid
            - invalid
            - pending
          description: "pending: the class is missing or has errors, so the cluster accepts the instance and deploys nothing."
        deployable:
          type: boolean
          description: True when it is valid and the server would start.
        messages:
          type: array
          items:
            type: string
          description: The errors, in the operator's order.
        conditions:
          type: array
          items:
            $ref: "#/components/schemas/MemcachedCondition"
        effective:
          anyOf:
            - $ref: "#/components/schemas/MemcachedEffective"
            - type: "null"
          description: Null unless it is valid.
        suggestedPatch:
          anyOf:
            - $ref: "#/components/schemas/JsonPatch"
            - type: "null"
          description: Leads to the nearest deployable instance in this class. Null when none is needed or none was found.
        acceptedBy:
          type: array
          items:
            type: string
          description: The other known classes that accept an invalid or pending instance as it is.
        switchPatch:
          type: array
          items:
            type: object
            properties:
              op:
                type: string
                enum:
                  - add
                  - remove
                  - replace
                  - test
              path:
                type: string
              value: {}
            required:
              - op
              - path
          description: "With the option `class`: moves the instance to that class."
      required:
        - resource
        - class
        - verdict
        - deployable
        - messages
        - conditions
        - effective
        - suggestedPatch
        - acceptedBy
      description: The verdict on one instance.
    MemcachedCondition:
      type: object
      properties:
        type:
          type: string
          enum:
            - ConfigurationValid
        status:
          type: string
          enum:
            - "True"
            - "False"
            - Unknown
        message:
          type: string
      required:
        - type
        - status
      description: The condition that the operator writes to the instance's status.
    MemcachedEffective:
      type: object
      properties:
        configuration:
          $ref: "#/components/schemas/MemcachedConfiguration"
        resources:
          type: object
          properties:
            requests:
              type: object
              properties:
                cpu:
                  type: string
                memory:
                  type: string
              required:
                - cpu
                - memory
            limits:
              type: object
              properties:
                cpu:
                  type: string
                memory:
                  type: string
              required:
                - cpu
                - memory
          required:
            - requests
            - limits
          description: Of each pod. The CPU limit is the cores, and the request their fraction (inferred).
        topology:
          anyOf:
            - $ref: "#/components/schemas/MemcachedTopology"
            - type: "null"
          description: Null for a standalone instance.
        serverArgs:
          type: array
          items:
            type: string
          description: The arguments of the memcached command.
        placement:
          type: object
          additionalProperties: {}
          description: A Pod's `nodeSelector`, `affinity`, `tolerations` and `topologySpreadConstraints`, where it has any.
      required:
        - configuration
        - resources
        - topology
        - serverArgs
        - placement
      description: What runs, once the class and the instance are joined.
    MemcachedConfiguration:
      type: object
      properties:
        threads:
          type: integer
        maxConnections:
          type: integer
        maxItemSize:
          type: string
          description: A quantity, as it was written.
        slabMinSize:
          type: string
          enum:
            - Short
            - Medium
            - Long
        lockMemory:
          type: boolean
      description: A setting that nobody made is left out.
    MemcachedTopology:
      type: string
      enum:
        - Zonal
        - TransZonal
        - Ignored
    JsonPatch:
      type: array
      items:
        type: object
        properties:
          op:
            type: string
            enum:
              - add
              - remove
              - replace
              - test
          path:
            type: string
          value: {}
        required:
          - op
          - path
      description: A strict RFC 6902 patch.
    MemcachedValidateRequest:
      type: object
      properties:
        manifests:
          $ref: "#/components/schemas/Manifests"
        files:
          type: array
          items:
            $ref: "#/components/schemas/File"
        class:
          type: string
          minLength: 1
          description: Judge every instance against this class instead of its own, and add a `switchPatch` for each.
        previous:
          anyOf:
            - type: string
            - type: array
              items:
                anyOf:
                  - type: string
                  - $ref: "#/components/schemas/File"
                  - type: object
                    additionalProperties: {}
            - type: object
              additionalProperties: {}
          description: The manifests as they were, to catch a changed class or a removed one that is in use.
        manifest:
          type: string
          maxLength: 1024
          description: "A manifest of the site context, taken as if it had been sent: `Kind/name` or `Kind/namespace/name`."
        format:
          type: string
          enum:
            - json
            - yaml
            - text
            - markdown
            - sarif
            - gitlab
            - junit
            - openreports
            - raw
          description: The form of the reply. `raw` is the bare product, such as the patch or the values, for a pipe.
        failOn:
          type: string
          enum:
            - error
            - warning
          description: Answer with status 422 when a finding is at least this severe. The report stays the same.
        ignore:
          type: array
          items:
            type: string
          description: Rule ids whose findings are dropped before `ok` is decided.
        redact:
          type: boolean
          description: Masks the site context's credentials, and on `/v1/ssp/*` the request's too. On by default for `text` and `markdown`.
        filename:
          type: string
          maxLength: 1024
          description: The name of a plain body, for the locations of findings.
        context:
          type: boolean
          description: "`false` leaves the site context out."
        scope:
          type: string
          description: The scope of the site context to use, such as `clusters/prod` or just `prod`. Without it, only its shared files count.
      description: "An envelope: manifests, and beside them the options, which beat those in the query."
    MemcachedOptionsReport:
      type: object
      properties:
        ok:
          type: boolean
          description: True when no finding is an error.
        summary:
          $ref: "#/components/schemas/Summary"
        counts:
          type: object
          properties:
            valid:
              type: integer
            invalid:
              type: integer
            pending:
              type: integer
            skipped:
              type: integer
          required:
            - valid
            - invalid
            - pending
            - skipped
          description: Where a whole repository was checked.
        findings:
          type: array
          items:
            $ref: "#/components/schemas/Finding"
          description: Errors first.
        valueChanges:
          type: array
          items:
            $ref: "#/components/schemas/ValueChanges"
          description: Where a repository was checked with `previous`.
        truncated:
          type: boolean
          description: True when there were more findings than are returned.
        contextRevision:
          type: string
          description: The hash of the site context, when one was used.
        results:
          type: array
          items:
            $ref: "#/components/schemas/MemcachedClassOptions"
          description: In input order.
      required:
        - ok
        - summary
        - findings
        - results
    MemcachedClassOptions:
      type: object
      properties:
        class:
          type: string
        sizes:
          type: array
          items:
            $ref: "#/components/schemas/MemcachedSizes"
        topologies:
          type: array
          items:
            type: object
            properties:
              name:
                $ref: "#/components/schemas/MemcachedTopology"
              usable:
                type: boolean
                description: False when the class's zones rule it out.
              maxGroupSize:
                type: integer
                description: Absent when the zones set no bound.
            required:
              - name
              - usable
        defaultTopology:
          $ref: "#/components/schemas/MemcachedTopology"
        overridable:
          type: array
          items:
            type: string
          description: The settings that an instance may make.
        defaults:
          $ref: "#/components/schemas/MemcachedConfiguration"
        rules:
          type: array
          items:
            type: object
            properties:
              message:
                type: string
              rule:
                type: string
                description: A CEL expression.
            required:
              - message
              - rule
        jsonSchema:
          type: object
          additionalProperties: {}
          description: Describes a Memcached `spec` under this class. It knows neither the CEL rules nor every spelling of a size.
        choices:
          $ref: "#/components/schemas/MemcachedChoices"
        formSchema:
          type: object
          additionalProperties: {}
          description: A flat JSON Schema with a property for each field that has a choice.
        apiVersion:
          type: string
          description: For the manifest around `spec`.
        spec:
          anyOf:
            - type: object
              additionalProperties: {}
            - type: "null"
          description: A deployable `spec` with the given sizes and settings, and defaults for the rest. Null if there is none.
      required:
        - class
        - sizes
        - topologies
        - defaultTopology
        - overridable
        - defaults
        - rules
        - jsonSchema
      description: What an instance of one class may ask for.
    MemcachedSizes:
      type: object
      properties:
        cores:
          type: object
          properties:
            min:
              type: integer
            max:
              type: integer
          required:
            - min
            - max
        memory:
          type: object
          properties:
            min:
              type: string
            max:
              type: string
            step:
              type: string
          required:
            - min
            - max
          description: As the class spells it. Steps count from zero.
        memoryBytes:
          type: object
          properties:
            min:
              type: number
            max:
              type: number
            step:
              type: number
          required:
            - min
            - max
        coreFractions:
          type: array
          items:
            type: string
          description: Such as "50%". Absent when any fraction is allowed.
      required:
        - cores
        - memory
        - memoryBytes
      description: One sizing policy. Its bounds are included.
    MemcachedChoices:
      type: object
      properties:
        cores:
          $ref: "#/components/schemas/MemcachedChoice"
        memory:
          $ref: "#/components/schemas/MemcachedChoice"
        coreFraction:
          $ref: "#/components/schemas/MemcachedChoice"
        topology:
          $ref: "#/components/schemas/MemcachedChoice"
        groupSize:
          $ref: "#/components/schemas/MemcachedChoice"
        maxItemSize:
          $ref: "#/components/schemas/MemcachedChoice"
        slabMinSize:
          $ref: "#/components/schemas/MemcachedChoice"
        lockMemory:
          $ref: "#/components/schemas/MemcachedChoice"
      required:
        - cores
        - memory
        - coreFraction
        - topology
        - groupSize
      description: A field's choices respect every given value but its own.
    MemcachedChoice:
      type: object
      properties:
        values:
          type: array
          items:
            anyOf:
              - type: integer
              - type: string
              - type: boolean
          description: Every value, where there are few.
        min:
          anyOf:
            - type: integer
            - type: string
        max:
          anyOf:
            - type: integer
            - type: string
        step:
          anyOf:
            - type: integer
            - type: string
        ranges:
          type: array
          items:
            type: object
            properties:
              min:
                anyOf:
                  - type: integer
                  - type: string
              max:
                anyOf:
                  - type: integer
                  - type: string
              step:
                anyOf:
                  - type: integer
                  - type: string
            required:
              - min
              - max
          description: "Where the values between `min` and `max` have gaps: the stretches of them."
        sampled:
          type: boolean
          enum:
            - true
          description: There were too many values to try each. A rule may still refuse a single one.
      description: Either `values`, or `min` and `max`. Steps count from `min`.
    MemcachedOptionsRequest:
      type: object
      properties:
        manifests:
          $ref: "#/components/schemas/Manifests"
        files:
          type: array
          items:
            $ref: "#/components/schemas/File"
        class:
          type: string
          minLength: 1
          description: Only the class of this name.
        given:
          type: object
          additionalProperties: true
          description: A partial `spec`, or `{}`. Each result then has the choices that are left, and a form for them.
        format:
          type: string
          enum:
            - json
            - yaml
            - text
            - markdown
            - sarif
            - gitlab
            - junit
            - openreports
            - raw
          description: The form of the reply. `raw` is the bare product, such as the patch or the values, for a pipe.
        failOn:
          type: string
          enum:
            - error
            - warning
          description: Answer with status 422 when a finding is at least this severe. The report stays the same.
        ignore:
          type: array
          items:
            type: string
          description: Rule ids whose findings are dropped before `ok` is decided.
        redact:
          type: boolean
          description: Masks the site context's credentials, and on `/v1/ssp/*` the request's too. On by default for `text` and `markdown`.
        filename:
          type: string
          maxLength: 1024
          description: The name of a plain body, for the locations of findings.
        context:
          type: boolean
          description: "`false` leaves the site context out."
        scope:
          type: string
          description: The scope of the site context to use, such as `clusters/prod` or just `prod`. Without it, only its shared files count.
      description: "An envelope: manifests, and beside them the options, which beat those in the query."
    ClusterProfilesCheckReport:
      type: object
      properties:
        ok:
          type: boolean
          description: True when no finding is an error.
        summary:
          $ref: "#/components/schemas/Summary"
        counts:
          type: object
          properties:
            valid:
              type: integer
            invalid:
              type: integer
            pending:
              type: integer
            skipped:
              type: integer
          required:
            - valid
            - invalid
            - pending
            - skipped
          description: Where a whole repository was checked.
        findings:
          type: array
          items:
            $ref: "#/components/schemas/Finding"
          description: Errors first.
        valueChanges:
          type: array
          items:
            $ref: "#/components/schemas/ValueChanges"
          description: Where a repository was checked with `previous`.
        truncated:
          type: boolean
          description: True when there were more findings than are returned.
        contextRevision:
          type: string
          description: The hash of the site context, when one was used.
        results:
          type: array
          items:
            $ref: "#/components/schemas/ProfileCheckResult"
          description: In input order.
      required:
        - ok
        - summary
        - findings
        - results
    ProfileCheckResult:
      type: object
      properties:
        resource:
          $ref: "#/components/schemas/Resource"
        ready:
          type: boolean
          description: False when a Secret is incorrect or the spec has errors.
        status:
          type: object
          properties:
            extraManifestsStatus:
              type: object
              properties:
                manifestsStatus:
                  type: array
                  items:
                    $ref: "#/components/schemas/ProfileManifestsStatus"
              required:
                - manifestsStatus
          required:
            - extraManifestsStatus
          description: The profile's status, in the platform's shape.
        effectiveSpec:
          type: object
          additionalProperties: {}
          description: The spec over the default profile's, without ignored overrides.
        objects:
          type: array
          items:
            $ref: "#/components/schemas/ProfileObject"
          description: By entry, side, Secret name and key.
        missingRole:
          anyOf:
            - $ref: "#/components/schemas/ProfileRole"
            - type: "null"
          description: The smallest role that ends all denials, if there are any.
        redacted:
          type: boolean
          description: True when a credential of the site context was masked.
      required:
        - resource
        - ready
        - status
        - effectiveSpec
        - objects
        - missingRole
      description: What the platform makes of one ClusterProfile.
    ProfileManifestsStatus:
      type: object
      properties:
        deployPhase:
          type: string
        clientManifestsStatus:
          type: array
          items:
            $ref: "#/components/schemas/ProfileSecretStatus"
          description: By name. Absent without a selector.
        platformManifestsStatus:
          type: array
          items:
            $ref: "#/components/schemas/ProfileSecretStatus"
          description: By name. Absent without a selector.
      required:
        - deployPhase
      description: The Secrets of one entry of `customManifests`.
    ProfileSecretStatus:
      type: object
      properties:
        secretRef:
          type: object
          properties:
            name:
              type: string
            namespace:
              type: string
          required:
            - name
            - namespace
        status:
          type: string
          enum:
            - valid
            - incorrect
        message:
          type: string
          description: Why it is incorrect, nested as the platform nests its errors.
      required:
        - secretRef
        - status
      description: What the platform says of one Secret.
    ProfileObject:
      type: object
      properties:
        side:
          type: string
          enum:
            - client
            - platform
          description: "client: the new cluster. platform: the management cluster."
        deployPhase:
          type: string
        secret:
          type: string
          description: The name of the Secret that holds it.
        key:
          type: string
          description: The key in that Secret.
        apiVersion:
          type: string
        kind:
          type: string
        name:
          type: string
        namespace:
          type: string
          description: As written on the client side; the cluster's on the platform side.
        manifest:
          type: object
          additionalProperties: {}
          description: With `include=manifests`, unless the Secret comes from the site context.
      required:
        - side
        - deployPhase
        - secret
        - key
        - apiVersion
        - kind
        - name
      description: An object that the profile creates.
    ProfileRole:
      type: object
      properties:
        apiVersion:
          type: string
        kind:
          type: string
        metadata:
          type: object
          properties:
            name:
              type: string
            labels:
              type: object
              additionalProperties:
                type: string
          required:
            - name
            - labels
        rules:
          type: array
          items:
            type: object
            properties:
              apiGroups:
                type: array
                items:
                  type: string
              resources:
                type: array
                items:
                  type: string
              verbs:
                type: array
                items:
                  type: string
            required:
              - apiGroups
              - resources
              - verbs
      required:
        - apiVersion
        - kind
        - metadata
        - rules
      description: A ClusterRole that is aggregated into the cluster manager's role.
    ClusterProfilesCheckRequest:
      type: object
      properties:
        manifests:
          $ref: "#/components/schemas/Manifests"
        files:
          type: array
          items:
            $ref: "#/components/schemas/File"
        profile:
          type: string
          description: The name of the only profile to check. It may be in the site context.
        clusterName:
          type: string
          description: The name of the new cluster, for `{{ .ClusterName }}`. Without it, `cluster-name` stands in.
        fieldValidation:
          type: string
          enum:
            - Strict
            - Warn
          description: Whether a field that the schema lacks is an error, as it is for kubectl, or a warning. Strict by default.
        include:
          type: array
          items:
            type: string
            enum:
              - manifests
          description: "`manifests` adds each object's rendered manifest, and so shows the values of the Secrets sent."
        format:
          type: string
          enum:
            - json
            - yaml
            - text
            - markdown
            - sarif
            - gitlab
            - junit
            - openreports
            - raw
          description: The form of the reply. `raw` is the bare product, such as the patch or the values, for a pipe.
        failOn:
          type: string
          enum:
            - error
            - warning
          description: Answer with status 422 when a finding is at least this severe. The report stays the same.
        ignore:
          type: array
          items:
            type: string
          description: Rule ids whose findings are dropped before `ok` is decided.
        redact:
          type: boolean
          description: Masks the site context's credentials, and on `/v1/ssp/*` the request's too. On by default for `text` and `markdown`.
        filename:
          type: string
          maxLength: 1024
          description: The name of a plain body, for the locations of findings.
        context:
          type: boolean
          description: "`false` leaves the site context out."
        scope:
          type: string
          description: The scope of the site context to use, such as `clusters/prod` or just `prod`. Without it, only its shared files count.
      description: "An envelope: manifests, and beside them the options, which beat those in the query."
    ClusterProfilesBuildReport:
      type: object
      properties:
        ok:
          type: boolean
          description: True when no finding is an error.
        summary:
          $ref: "#/components/schemas/Summary"
        counts:
          type: object
          properties:
            valid:
              type: integer
            invalid:
              type: integer
            pending:
              type: integer
            skipped:
              type: integer
          required:
            - valid
            - invalid
            - pending
            - skipped
          description: Where a whole repository was checked.
        findings:
          type: array
          items:
            $ref: "#/components/schemas/Finding"
          description: Errors first.
        valueChanges:
          type: array
          items:
            $ref: "#/components/schemas/ValueChanges"
          description: Where a repository was checked with `previous`.
        truncated:
          type: boolean
          description: True when there were more findings than are returned.
        contextRevision:
          type: string
          description: The hash of the site context, when one was used.
        results:
          type: array
          items:
            $ref: "#/components/schemas/ProfileBuildResult"
          description: In input order.
      required:
        - ok
        - summary
        - findings
        - results
    ProfileBuildResult:
      type: object
      properties:
        manifests:
          type: array
          items:
            type: object
            additionalProperties: {}
          description: A Secret for each side that has manifests, then the profile.
        ready:
          type: boolean
          description: Whether the profile would be ready.
        missingRole:
          anyOf:
            - $ref: "#/components/schemas/ProfileRole"
            - type: "null"
          description: The smallest role that ends all denials, if there are any.
      required:
        - manifests
        - ready
        - missingRole
      description: A ClusterProfile with its Secrets.
    ClusterProfilesBuildRequest:
      type: object
      properties:
        manifests:
          $ref: "#/components/schemas/Manifests"
        files:
          type: array
          items:
            $ref: "#/components/schemas/File"
        name:
          type: string
          description: Required. The name of the profile.
        client:
          anyOf:
            - type: string
            - type: array
              items:
                anyOf:
                  - type: string
                  - $ref: "#/components/schemas/File"
                  - type: object
                    additionalProperties: {}
            - type: object
              additionalProperties: {}
          description: Manifests for the new cluster. Each text becomes one key of a Secret, exactly as written.
        platform:
          anyOf:
            - type: string
            - type: array
              items:
                anyOf:
                  - type: string
                  - $ref: "#/components/schemas/File"
                  - type: object
                    additionalProperties: {}
            - type: object
              additionalProperties: {}
          description: Manifests for the new cluster's namespace in the management cluster.
        side:
          type: string
          enum:
            - client
            - platform
          description: Where plain manifests in the body go. The default is `client`.
        deployPhase:
          type: string
          description: When the manifests are deployed. The default is `postsscdeploy`.
        spec:
          type: object
          additionalProperties: true
          description: Further settings for the profile's spec.
        labels:
          type: object
          additionalProperties: true
          description: The profile's labels.
        annotations:
          type: object
          additionalProperties: true
          description: The profile's annotations.
        secretLabels:
          type: object
          properties:
            client:
              type: object
              additionalProperties: true
              description: For the new cluster.
            platform:
              type: object
              additionalProperties: true
              description: For the management cluster.
          additionalProperties: false
          description: Further labels for each side's Secret. A null removes `cluster.shturval.tech/profile`.
        selector:
          type: object
          properties:
            client:
              type: object
              additionalProperties: true
              description: For the new cluster.
            platform:
              type: object
              additionalProperties: true
              description: For the management cluster.
          additionalProperties: false
          description: A label selector for each side, in place of the one that is made.
        clusterName:
          type: string
          description: The name of the new cluster, for `{{ .ClusterName }}`. Without it, `cluster-name` stands in.
        fieldValidation:
          type: string
          enum:
            - Strict
            - Warn
          description: Whether a field that the schema lacks is an error, as it is for kubectl, or a warning. Strict by default.
        format:
          type: string
          enum:
            - json
            - yaml
            - text
            - markdown
            - sarif
            - gitlab
            - junit
            - openreports
            - raw
          description: The form of the reply. `raw` is the bare product, such as the patch or the values, for a pipe.
        failOn:
          type: string
          enum:
            - error
            - warning
          description: Answer with status 422 when a finding is at least this severe. The report stays the same.
        ignore:
          type: array
          items:
            type: string
          description: Rule ids whose findings are dropped before `ok` is decided.
        redact:
          type: boolean
          description: Masks the site context's credentials, and on `/v1/ssp/*` the request's too. On by default for `text` and `markdown`.
        filename:
          type: string
          maxLength: 1024
          description: The name of a plain body, for the locations of findings.
        context:
          type: boolean
          description: "`false` leaves the site context out."
        scope:
          type: string
          description: The scope of the site context to use, such as `clusters/prod` or just `prod`. Without it, only its shared files count.
      description: "An envelope: manifests, and beside them the options, which beat those in the query."
    CheckReport:
      type: object
      properties:
        ok:
          type: boolean
          description: True when no finding is an error.
        summary:
          $ref: "#/components/schemas/Summary"
        counts:
          type: object
          properties:
            valid:
              type: integer
            invalid:
              type: integer
            pending:
              type: integer
            skipped:
              type: integer
          required:
            - valid
            - invalid
            - pending
            - skipped
          description: Where a whole repository was checked.
        findings:
          type: array
          items:
            $ref: "#/components/schemas/Finding"
          description: Errors first.
        valueChanges:
          type: array
          items:
            $ref: "#/components/schemas/ValueChanges"
          description: Where a repository was checked with `previous`.
        truncated:
          type: boolean
          description: True when there were more findings than are returned.
        contextRevision:
          type: string
          description: The hash of the site context, when one was used.
        results:
          type: array
          items:
            $ref: "#/components/schemas/CheckResult"
          description: In input order.
      required:
        - ok
        - summary
        - findings
        - results
    CheckResult:
      type: object
      properties:
        resource:
          $ref: "#/components/schemas/Resource"
        verdict:
          type: string
          enum:
            - valid
            - invalid
            - pending
            - skipped
          description: "pending: it waits for another resource. skipped: Lotse does not judge it."
        checkedBy:
          type: array
          items:
            type: string
            enum:
              - schema
              - lotse
          description: "schema: what the API server checks. lotse: Lotse's own rules for the kind. Empty when skipped."
        reason:
          type: string
          description: Why it was skipped.
        location:
          $ref: "#/components/schemas/Location"
        scope:
          type: string
          description: The cluster that it was judged in. Absent for shared files.
      required:
        - resource
        - verdict
        - checkedBy
      description: The verdict on one manifest.
    CheckRequest:
      type: object
      properties:
        manifests:
          $ref: "#/components/schemas/Manifests"
        files:
          type: array
          items:
            $ref: "#/components/schemas/File"
        scopes:
          type: array
          items:
            type: string
          description: Globs such as `clusters/*`. Each matching folder is a cluster of its own, which also sees all other files.
        exclude:
          type: array
          items:
            type: string
          description: Globs of files and folders to leave out.
        render:
          type: boolean
          description: Judge what kustomize builds, in place of the files that it reads. Only the command can do that.
        previous:
          anyOf:
            - type: string
            - type: array
              items:
                anyOf:
                  - type: string
                  - $ref: "#/components/schemas/File"
                  - type: object
                    additionalProperties: {}
            - type: object
              additionalProperties: {}
          description: The repository as it was, to catch changes that the cluster refuses. Adds `valueChanges`.
        charts:
          type: object
          additionalProperties:
            type: array
            items:
              $ref: "#/components/schemas/File"
          description: For each service, its Helm chart's files. A form takes a .tgz as the part `chart.<service>`, and the command a folder or a .tgz. A chart among the files or in the site context is found by the config's `spec.chart`.
        allKinds:
          type: boolean
          description: Also give the API server's verdict on every other kind whose schema is known, such as Deployments.
        fieldValidation:
          type: string
          enum:
            - Strict
            - Warn
          description: Whether a field that the schema lacks is an error, as it is for kubectl, or a warning. Strict by default.
        include:
          type: array
          items:
            type: string
            enum:
              - fixes
          description: "`fixes` adds `fix` to each finding that has a remedy. SARIF always has them."
        kinds:
          type: array
          items:
            type: string
          description: Show only these kinds.
        namespaces:
          type: array
          items:
            type: string
          description: Show only these namespaces. They take `*`.
        names:
          type: array
          items:
            type: string
          description: Show only these names. They take `*`.
        verdicts:
          type: array
          items:
            type: string
            enum:
              - valid
              - invalid
              - pending
              - skipped
          description: Show only manifests with these verdicts.
        severities:
          type: array
          items:
            $ref: "#/components/schemas/Severity"
          description: Show only findings of these severities, and the manifests that have one.
        rules:
          type: array
          items:
            type: string
          description: Show only findings of these rules, and the manifests that have one.
        format:
          type: string
          enum:
            - json
            - yaml
            - text
            - markdown
            - sarif
            - gitlab
            - junit
            - openreports
            - raw
          description: The form of the reply. `raw` is the bare product, such as the patch or the values, for a pipe.
        failOn:
          type: string
          enum:
            - error
            - warning
          description: Answer with status 422 when a finding is at least this severe. The report stays the same.
        ignore:
          type: array
          items:
            type: string
          description: Rule ids whose findings are dropped before `ok` is decided.
        redact:
          type: boolean
          description: Masks the site context's credentials, and on `/v1/ssp/*` the request's too. On by default for `text` and `markdown`.
        filename:
          type: string
          maxLength: 1024
          description: The name of a plain body, for the locations of findings.
        context:
          type: boolean
          description: "`false` leaves the site context out."
        scope:
          type: string
          description: The scope of the site context to use, such as `clusters/prod` or just `prod`. Without it, only its shared files count.
      description: "An envelope: manifests, and beside them the options, which beat those in the query."
    FixReport:
      type: object
      properties:
        ok:
          type: boolean
          description: True when no finding is an error.
        summary:
          $ref: "#/components/schemas/Summary"
        counts:
          type: object
          properties:
            valid:
              type: integer
            invalid:
              type: integer
            pending:
              type: integer
            skipped:
              type: integer
          required:
            - valid
            - invalid
            - pending
            - skipped
          description: Where a whole repository was checked.
        findings:
          type: array
          items:
            $ref: "#/components/schemas/Finding"
          description: Errors first.
        valueChanges:
          type: array
          items:
            $ref: "#/components/schemas/ValueChanges"
          description: Where a repository was checked with `previous`.
        truncated:
          type: boolean
          description: True when there were more findings than are returned.
        contextRevision:
          type: string
          description: The hash of the site context, when one was used.
        results:
          type: array
          items:
            $ref: "#/components/schemas/FixResult"
          description: In input order.
      required:
        - ok
        - summary
        - findings
        - results
    FixResult:
      type: object
      properties:
        file:
          type: string
          description: "`input.yaml` for a text that had no name."
        content:
          type: string
          description: The whole file, with the fixes in it.
        fixed:
          type: array
          items:
            type: object
            properties:
              rule:
                type: string
              title:
                type: string
            required:
              - rule
              - title
        diff:
          type: string
          description: The change as a unified diff.
      required:
        - file
        - content
        - fixed
        - diff
      description: A file that was changed.
    FixRequest:
      type: object
      properties:
        manifests:
          $ref: "#/components/schemas/Manifests"
        files:
          type: array
          items:
            $ref: "#/components/schemas/File"
        scopes:
          type: array
          items:
            type: string
          description: Globs such as `clusters/*`. Each matching folder is a cluster of its own, which also sees all other files.
        exclude:
          type: array
          items:
            type: string
          description: Globs of files and folders to leave out.
        render:
          type: boolean
          description: Judge what kustomize builds, in place of the files that it reads. Only the command can do that.
        previous:
          anyOf:
            - type: string
            - type: array
              items:
                anyOf:
                  - type: string
                  - $ref: "#/components/schemas/File"
                  - type: object
                    additionalProperties: {}
            - type: object
              additionalProperties: {}
          description: The repository as it was, to catch changes that the cluster refuses. Adds `valueChanges`.
        charts:
          type: object
          additionalProperties:
            type: array
            items:
              $ref: "#/components/schemas/File"
          description: For each service, its Helm chart's files. A form takes a .tgz as the part `chart.<service>`, and the command a folder or a .tgz. A chart among the files or in the site context is found by the config's `spec.chart`.
        allKinds:
          type: boolean
          description: Also give the API server's verdict on every other kind whose schema is known, such as Deployments.
        fieldValidation:
          type: string
          enum:
            - Strict
            - Warn
          description: Whether a field that the schema lacks is an error, as it is for kubectl, or a warning. Strict by default.
        kinds:
          type: array
          items:
            type: string
          description: Show only these kinds.
        namespaces:
          type: array
          items:
            type: string
          description: Show only these namespaces. They take `*`.
        names:
          type: array
          items:
            type: string
          description: Show only these names. They take `*`.
        verdicts:
          type: array
          items:
            type: string
            enum:
              - valid
              - invalid
              - pending
              - skipped
          description: Show only manifests with these verdicts.
        severities:
          type: array
          items:
            $ref: "#/components/schemas/Severity"
          description: Show only findings of these severities, and the manifests that have one.
        rules:
          type: array
          items:
            type: string
          description: Show only findings of these rules, and the manifests that have one.
        unsafe:
          type: boolean
          description: Also apply the fixes that make a choice, such as the nearest size.
        format:
          type: string
          enum:
            - json
            - yaml
            - text
            - markdown
            - sarif
            - gitlab
            - junit
            - openreports
            - raw
          description: The form of the reply. `raw` is the bare product, such as the patch or the values, for a pipe.
        failOn:
          type: string
          enum:
            - error
            - warning
          description: Answer with status 422 when a finding is at least this severe. The report stays the same.
        ignore:
          type: array
          items:
            type: string
          description: Rule ids whose findings are dropped before `ok` is decided.
        redact:
          type: boolean
          description: Masks the site context's credentials, and on `/v1/ssp/*` the request's too. On by default for `text` and `markdown`.
        filename:
          type: string
          maxLength: 1024
          description: The name of a plain body, for the locations of findings.
        context:
          type: boolean
          description: "`false` leaves the site context out."
        scope:
          type: string
          description: The scope of the site context to use, such as `clusters/prod` or just `prod`. Without it, only its shared files count.
      description: "An envelope: manifests, and beside them the options, which beat those in the query."
    ResultsReport:
      type: object
      properties:
        ok:
          type: boolean
          description: True when no finding is an error.
        summary:
          $ref: "#/components/schemas/Summary"
        counts:
          type: object
          properties:
            valid:
              type: integer
            invalid:
              type: integer
            pending:
              type: integer
            skipped:
              type: integer
          required:
            - valid
            - invalid
            - pending
            - skipped
          description: Where a whole repository was checked.
        findings:
          type: array
          items:
            $ref: "#/components/schemas/Finding"
          description: Errors first.
        valueChanges:
          type: array
          items:
            $ref: "#/components/schemas/ValueChanges"
          description: Where a repository was checked with `previous`.
        truncated:
          type: boolean
          description: True when there were more findings than are returned.
        contextRevision:
          type: string
          description: The hash of the site context, when one was used.
        results:
          type: array
          items:
            $ref: "#/components/schemas/CheckResult"
          description: In input order.
        nextCursor:
          type: string
          description: Present while there is a further page.
      required:
        - ok
        - summary
        - findings
        - results
    ContextState:
      type: object
      properties:
        revision:
          type: string
          description: What reports give as `contextRevision`.
        loadedAt:
          type: string
          description: When this revision was read, in ISO 8601.
        reloadError:
          anyOf:
            - type: string
            - type: "null"
          description: Why an old revision is still served, if one is.
        scopes:
          type: array
          items:
            type: object
            properties:
              name:
                type: string
              counts:
                $ref: "#/components/schemas/Counts"
            required:
              - name
              - counts
          description: Each without the shared files.
        counts:
          $ref: "#/components/schemas/Counts"
        kinds:
          type: array
          items:
            type: string
          description: The kinds of its manifests, for the filter `kinds`.
        rules:
          type: array
          items:
            type: string
          description: The rules that it has findings of, for the filter `rules`.
        snapshots:
          type: array
          items:
            type: object
            properties:
              file:
                type: string
              takenAt:
                type: string
              scope:
                type: string
            required:
              - file
              - takenAt
          description: The files that `lotse snapshot` wrote.
      required:
        - revision
        - loadedAt
        - reloadError
        - scopes
        - counts
        - kinds
        - rules
        - snapshots
      description: The state of the site context.
    Counts:
      type: object
      properties:
        valid:
          type: integer
        invalid:
          type: integer
        pending:
          type: integer
        skipped:
          type: integer
      required:
        - valid
        - invalid
        - pending
        - skipped
      description: The manifests with each verdict, before filters and pages.
    ChatReply:
      type: object
      properties:
        shared:
          type: boolean
          enum:
            - true
          description: "The command began with `share`: post the reply to the channel."
        ok:
          type: boolean
          description: The report's `ok`. False when the message could not be answered.
        text:
          type: string
          description: Markdown, with the caller's text only in code and credentials masked.
      required:
        - ok
        - text
    ChatRequest:
      type: object
      properties:
        text:
          type: string
          description: A command line, then pasted YAML. `help` lists the commands.
        maxLength:
          type: integer
          minimum: 1
          default: 4000
          description: The most characters that the reply may have.
      required:
        - text
      additionalProperties: false
    AdmissionReviewResponse:
      type: object
      properties:
        apiVersion:
          type: string
          enum:
            - admission.k8s.io/v1
        kind:
          type: string
          enum:
            - AdmissionReview
        response:
          type: object
          properties:
            allowed:
              type: boolean
            status:
              type: object
              additionalProperties: {}
              description: "For a denial: `code` 422, and the errors in `message`."
            warnings:
              type: array
              items:
                type: string
            patchType:
              type: string
              enum:
                - JSONPatch
            patch:
              type: string
              description: A JSON Patch, in base64.
            uid:
              type: string
          required:
            - allowed
            - uid
      required:
        - apiVersion
        - kind
        - response
    AdmissionReviewRequest:
      type: object
      properties:
        apiVersion:
          type: string
          enum:
            - admission.k8s.io/v1
        kind:
          type: string
          enum:
            - AdmissionReview
        request:
          type: object
          properties:
            uid:
              type: string
              minLength: 1
              maxLength: 256
            operation:
              type: string
              enum:
                - CREATE
                - UPDATE
                - DELETE
                - CONNECT
            subResource:
              type:
                - string
                - "null"
            namespace:
              type:
                - string
                - "null"
            userInfo:
              type:
                - object
                - "null"
              properties:
                username:
                  type:
                    - string
                    - "null"
            object:
              type:
                - object
                - "null"
              properties:
                apiVersion:
                  type: string
                kind:
                  type: string
                  minLength: 1
              required:
                - apiVersion
                - kind
            oldObject:
              type:
                - object
                - "null"
              properties:
                apiVersion:
                  type: string
                kind:
                  type: string
                  minLength: 1
              required:
                - apiVersion
                - kind
          required:
            - uid
            - operation
      required:
        - apiVersion
        - kind
        - request
      description: The fields of an AdmissionReview that Lotse reads.
    Rules:
      type: object
      properties:
        rules:
          type: array
          items:
            $ref: "#/components/schemas/Rule"
      required:
        - rules
    Rule:
      type: object
      properties:
        id:
          type: string
        severity:
          $ref: "#/components/schemas/Severity"
        title:
          type: string
        description:
          type: string
        remedy:
          type: string
        basis:
          type: string
          enum:
            - documented
            - observed
            - inferred
          description: "documented: the vendor says so. observed: seen in the real tool or its source. inferred: our reading."
        fix:
          type: string
          enum:
            - safe
            - unsafe
            - mixed
          description: "Present when findings can have a fix. An unsafe fix makes a choice. mixed: it depends on the case."
      required:
        - id
        - severity
        - title
        - description
        - remedy
        - basis
    Health:
      type: object
      properties:
        status:
          type: string
          enum:
            - ok
        version:
          type: string
      required:
        - status
        - version
  parameters: {}
paths:
  /v1/csv/patch:
    post:
      operationId: csvPatch
      summary: Set the resources of one container in an operator's CSV
      description: "Gives a JSON Patch for each ClusterServiceVersion, its undo, the commands that apply it, and what the operator reserves before and after. Send the Subscription too: its `spec.config.resources` would cancel the patch. A CSV's patch is lost at the next upgrade, and `/v1/csv/policy` gives a fix that lasts."
      tags:
        - csv
      security:
        - bearer: []
        - {}
      parameters:
        - schema:
            type: string
            description: "Short form of one override: the container. Takes `*`."
          required: false
          description: "Short form of one override: the container. Takes `*`."
          name: container
          in: query
        - schema:
            type: string
            description: "Short form of one override: the deployment. Takes `*`."
          required: false
          description: "Short form of one override: the deployment. Takes `*`."
          name: deployment
          in: query
        - schema:
            type: array
            items:
              type: string
            description: "Short form of one override: `cpu=400m,memory=1Gi`. `cpu=null` removes the key."
          required: false
          description: "Short form of one override: `cpu=400m,memory=1Gi`. `cpu=null` removes the key."
          name: requests
          in: query
        - schema:
            type: array
            items:
              type: string
            description: "Short form of one override: `cpu=1,memory=2Gi`. `cpu=null` removes the key."
          required: false
          description: "Short form of one override: `cpu=1,memory=2Gi`. `cpu=null` removes the key."
          name: limits
          in: query
        - schema:
            type: string
            description: Only CSVs of this name, with or without the version. Takes `*`.
          required: false
          description: Only CSVs of this name, with or without the version. Takes `*`.
          name: csv
          in: query
        - schema:
            type: string
            description: Where the operator is installed. By default that of a CSV from a cluster, else the Subscription's.
          required: false
          description: Where the operator is installed. By default that of a CSV from a cluster, else the Subscription's.
          name: namespace
          in: query
        - schema:
            type: string
            enum:
              - oc
              - kubectl
            default: oc
            description: The program that commands call.
          required: false
          description: The program that commands call.
          name: cli
          in: query
        - schema:
            type: array
            items:
              type: string
              enum:
                - patchedManifest
                - patchedYaml
            description: Adds the patched CSV as an object, as text, or both.
          required: false
          description: Adds the patched CSV as an object, as text, or both.
          name: include
          in: query
        - schema:
            type: string
            enum:
              - json
              - yaml
              - text
              - markdown
              - sarif
              - gitlab
              - junit
              - openreports
              - raw
            description: The form of the reply. `raw` is the bare product, such as the patch or the values, for a pipe.
          required: false
          description: The form of the reply. `raw` is the bare product, such as the patch or the values, for a pipe.
          name: format
          in: query
        - schema:
            type: string
            enum:
              - error
              - warning
            description: Answer with status 422 when a finding is at least this severe. The report stays the same.
          required: false
          description: Answer with status 422 when a finding is at least this severe. The report stays the same.
          name: failOn
          in: query
        - schema:
            type: array
            items:
              type: string
            description: Rule ids whose findings are dropped before `ok` is decided.
          required: false
          description: Rule ids whose findings are dropped before `ok` is decided.
          name: ignore
          in: query
        - schema:
            type: boolean
            description: Masks the site context's credentials, and on `/v1/ssp/*` the request's too. On by default for `text` and `markdown`.
          required: false
          description: Masks the site context's credentials, and on `/v1/ssp/*` the request's too. On by default for `text` and `markdown`.
          name: redact
          in: query
        - schema:
            type: string
            maxLength: 1024
            description: The name of a plain body, for the locations of findings.
          required: false
          description: The name of a plain body, for the locations of findings.
          name: filename
          in: query
        - schema:
            type: boolean
            description: "`false` leaves the site context out."
          required: false
          description: "`false` leaves the site context out."
          name: context
          in: query
        - schema:
            type: string
            description: The scope of the site context to use, such as `clusters/prod` or just `prod`. Without it, only its shared files count.
          required: false
          description: The scope of the site context to use, such as `clusters/prod` or just `prod`. Without it, only its shared files count.
          name: scope
          in: query
      requestBody:
        description: Manifests as they are (a YAML stream, JSON objects, a List), an envelope, or a form with files.
        content:
          application/json:
            example:
              overrides:
                - container: manager
                  requests:
                    cpu: 400m
              files:
                - name: operator.yaml
                  content: |
                    # An operator as "oc get csv -o yaml" shows it, cut down to what matters here.
                    apiVersion: operators.coreos.com/v1alpha1
                    kind: ClusterServiceVersion
                    metadata:
                      name: ledger-operator.v1.4.0
                      namespace: ledger
                    spec:
                      displayName: Ledger Operator
                      version: 1.4.0
                      install:
                        strategy: deployment
                        spec:
                          deployments:
                            - name: ledger-operator
                              spec:
                                replicas: 1
                                selector:
                                  matchLabels:
                                    app: ledger-operator
                                template:
                                  metadata:
                                    labels:
                                      app: ledger-operator
                                  spec:
                                    containers:
                                      - name: kube-rbac-proxy
                                        image: registry.example.com/kube-rbac-proxy:0.18
                                        resources:
                                          requests:
                                            cpu: 10m
                                            memory: 64Mi
                                          limits:
                                            memory: 128Mi
                                      - name: manager
                                        image: registry.example.com/ledger-operator:1.4.0
                                        resources:
                                          requests:
                                            cpu: 800m # far more than it uses
                                            memory: 256Mi
                                          limits:
                                            memory: 512Mi
                    status:
                      phase: Succeeded
            schema:
              $ref: "#/components/schemas/CsvPatchRequest"
          application/yaml:
            example: |
              overrides:
                - container: manager
                  requests:
                    cpu: 400m
              files:
                - name: operator.yaml
                  content: |
                    # An operator as "oc get csv -o yaml" shows it, cut down to what matters here.
                    apiVersion: operators.coreos.com/v1alpha1
                    kind: ClusterServiceVersion
                    metadata:
                      name: ledger-operator.v1.4.0
                      namespace: ledger
                    spec:
                      displayName: Ledger Operator
                      version: 1.4.0
                      install:
                        strategy: deployment
                        spec:
                          deployments:
                            - name: ledger-operator
                              spec:
                                replicas: 1
                                selector:
                                  matchLabels:
                                    app: ledger-operator
                                template:
                                  metadata:
                                    labels:
                                      app: ledger-operator
                                  spec:
                                    containers:
                                      - name: kube-rbac-proxy
                                        image: registry.example.com/kube-rbac-proxy:0.18
                                        resources:
                                          requests:
                                            cpu: 10m
                                            memory: 64Mi
                                          limits:
                                            memory: 128Mi
                                      - name: manager
                                        image: registry.example.com/ledger-operator:1.4.0
                                        resources:
                                          requests:
                                            cpu: 800m # far more than it uses
                                            memory: 256Mi
                                          limits:
                                            memory: 512Mi
                    status:
                      phase: Succeeded
            schema:
              type: string
          multipart/form-data:
            schema:
              type: object
              properties:
                files:
                  type: array
                  items:
                    type: string
                    format: binary
                  example: []
                  description: Each file part is a named file. Parts that are no files are options.
              required:
                - files
      responses:
        "200":
          description: The report, also when the verdict is bad. `format` and `Accept` give it in other forms than JSON.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/CsvPatchReport"
        "400":
          description: The body is empty or unreadable, or an option is wrong.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: The token or the proof is missing or wrong.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: A limit was exceeded. `detail` names it.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "415":
          description: The body has a `Content-Encoding`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "422":
          description: There is nothing to do, or no single result for `format=raw`. With `failOn`, this status carries the report.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "429":
          description: There were too many requests. See `Retry-After`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: Any other problem.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/csv/inspect:
    post:
      operationId: csvInspect
      summary: Show what an operator's containers run with
      description: Lists the containers of each ClusterServiceVersion, with the resources that it declares and those that they get once OLM has applied the Subscription's `spec.config`, and adds them up as the scheduler does.
      tags:
        - csv
      security:
        - bearer: []
        - {}
      parameters:
        - schema:
            type: string
            description: Only CSVs of this name, with or without the version. Takes `*`.
          required: false
          description: Only CSVs of this name, with or without the version. Takes `*`.
          name: csv
          in: query
        - schema:
            type: string
            description: Where the operator is installed. By default that of a CSV from a cluster, else the Subscription's.
          required: false
          description: Where the operator is installed. By default that of a CSV from a cluster, else the Subscription's.
          name: namespace
          in: query
        - schema:
            type: array
            items:
              type: string
              enum:
                - deployments
            description: "`deployments` adds the Deployments as OLM makes them, with all of `spec.config` applied."
          required: false
          description: "`deployments` adds the Deployments as OLM makes them, with all of `spec.config` applied."
          name: include
          in: query
        - schema:
            type: string
            enum:
              - json
              - yaml
              - text
              - markdown
              - sarif
              - gitlab
              - junit
              - openreports
              - raw
            description: The form of the reply. `raw` is the bare product, such as the patch or the values, for a pipe.
          required: false
          description: The form of the reply. `raw` is the bare product, such as the patch or the values, for a pipe.
          name: format
          in: query
        - schema:
            type: string
            enum:
              - error
              - warning
            description: Answer with status 422 when a finding is at least this severe. The report stays the same.
          required: false
          description: Answer with status 422 when a finding is at least this severe. The report stays the same.
          name: failOn
          in: query
        - schema:
            type: array
            items:
              type: string
            description: Rule ids whose findings are dropped before `ok` is decided.
          required: false
          description: Rule ids whose findings are dropped before `ok` is decided.
          name: ignore
          in: query
        - schema:
            type: boolean
            description: Masks the site context's credentials, and on `/v1/ssp/*` the request's too. On by default for `text` and `markdown`.
          required: false
          description: Masks the site context's credentials, and on `/v1/ssp/*` the request's too. On by default for `text` and `markdown`.
          name: redact
          in: query
        - schema:
            type: string
            maxLength: 1024
            description: The name of a plain body, for the locations of findings.
          required: false
          description: The name of a plain body, for the locations of findings.
          name: filename
          in: query
        - schema:
            type: boolean
            description: "`false` leaves the site context out."
          required: false
          description: "`false` leaves the site context out."
          name: context
          in: query
        - schema:
            type: string
            description: The scope of the site context to use, such as `clusters/prod` or just `prod`. Without it, only its shared files count.
          required: false
          description: The scope of the site context to use, such as `clusters/prod` or just `prod`. Without it, only its shared files count.
          name: scope
          in: query
      requestBody:
        description: Manifests as they are (a YAML stream, JSON objects, a List), an envelope, or a form with files.
        content:
          application/json:
            example:
              files:
                - name: operator.yaml
                  content: |
                    # An operator as "oc get csv -o yaml" shows it, cut down to what matters here.
                    apiVersion: operators.coreos.com/v1alpha1
                    kind: ClusterServiceVersion
                    metadata:
                      name: ledger-operator.v1.4.0
                      namespace: ledger
                    spec:
                      displayName: Ledger Operator
                      version: 1.4.0
                      install:
                        strategy: deployment
                        spec:
                          deployments:
                            - name: ledger-operator
                              spec:
                                replicas: 1
                                selector:
                                  matchLabels:
                                    app: ledger-operator
                                template:
                                  metadata:
                                    labels:
                                      app: ledger-operator
                                  spec:
                                    containers:
                                      - name: kube-rbac-proxy
                                        image: registry.example.com/kube-rbac-proxy:0.18
                                        resources:
                                          requests:
                                            cpu: 10m
                                            memory: 64Mi
                                          limits:
                                            memory: 128Mi
                                      - name: manager
                                        image: registry.example.com/ledger-operator:1.4.0
                                        resources:
                                          requests:
                                            cpu: 800m # far more than it uses
                                            memory: 256Mi
                                          limits:
                                            memory: 512Mi
                    status:
                      phase: Succeeded
                - name: subscription.yaml
                  content: |
                    apiVersion: operators.coreos.com/v1alpha1
                    kind: Subscription
                    metadata:
                      name: ledger-operator
                      namespace: ledger
                    spec:
                      name: ledger-operator
                      channel: stable
                      source: certified-operators
                      sourceNamespace: openshift-marketplace
                      config:
                        # Meant for the manager, but the sidecar gets it too.
                        resources:
                          requests:
                            cpu: 400m
            schema:
              $ref: "#/components/schemas/CsvInspectRequest"
          application/yaml:
            example: |
              files:
                - name: operator.yaml
                  content: |
                    # An operator as "oc get csv -o yaml" shows it, cut down to what matters here.
                    apiVersion: operators.coreos.com/v1alpha1
                    kind: ClusterServiceVersion
                    metadata:
                      name: ledger-operator.v1.4.0
                      namespace: ledger
                    spec:
                      displayName: Ledger Operator
                      version: 1.4.0
                      install:
                        strategy: deployment
                        spec:
                          deployments:
                            - name: ledger-operator
                              spec:
                                replicas: 1
                                selector:
                                  matchLabels:
                                    app: ledger-operator
                                template:
                                  metadata:
                                    labels:
                                      app: ledger-operator
                                  spec:
                                    containers:
                                      - name: kube-rbac-proxy
                                        image: registry.example.com/kube-rbac-proxy:0.18
                                        resources:
                                          requests:
                                            cpu: 10m
                                            memory: 64Mi
                                          limits:
                                            memory: 128Mi
                                      - name: manager
                                        image: registry.example.com/ledger-operator:1.4.0
                                        resources:
                                          requests:
                                            cpu: 800m # far more than it uses
                                            memory: 256Mi
                                          limits:
                                            memory: 512Mi
                    status:
                      phase: Succeeded
                - name: subscription.yaml
                  content: |
                    apiVersion: operators.coreos.com/v1alpha1
                    kind: Subscription
                    metadata:
                      name: ledger-operator
                      namespace: ledger
                    spec:
                      name: ledger-operator
                      channel: stable
                      source: certified-operators
                      sourceNamespace: openshift-marketplace
                      config:
                        # Meant for the manager, but the sidecar gets it too.
                        resources:
                          requests:
                            cpu: 400m
            schema:
              type: string
          multipart/form-data:
            schema:
              type: object
              properties:
                files:
                  type: array
                  items:
                    type: string
                    format: binary
                  example: []
                  description: Each file part is a named file. Parts that are no files are options.
              required:
                - files
      responses:
        "200":
          description: The report, also when the verdict is bad. `format` and `Accept` give it in other forms than JSON.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/CsvInspectReport"
        "400":
          description: The body is empty or unreadable, or an option is wrong.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: The token or the proof is missing or wrong.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: A limit was exceeded. `detail` names it.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "415":
          description: The body has a `Content-Encoding`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "422":
          description: There is nothing to do, or no single result for `format=raw`. With `failOn`, this status carries the report.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "429":
          description: There were too many requests. See `Retry-After`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: Any other problem.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/csv/policy:
    post:
      operationId: csvPolicy
      summary: Keep an operator's container resources through upgrades
      description: "Writes a lasting fix for each operator: a Subscription, an admission policy, a CronJob or a runbook. On any version of the CSV it gives the values that `/v1/csv/patch` gives. Without overrides, each operator gets what its OperatorResources says. `format=raw` is all manifests, as one stream."
      tags:
        - csv
      security:
        - bearer: []
        - {}
      parameters:
        - schema:
            type: string
            enum:
              - subscription
              - kyverno
              - kyverno-cel
              - native
              - cronjob
              - runbook
              - webhook
            description: What keeps the resources in place. Required, unless each OperatorResources names its own. Choose subscription for an operator with one container; native on Kubernetes 1.36 or later, where it needs nothing else; kyverno-cel with Kyverno 1.17 or later; kyverno with an older Kyverno; webhook where Lotse runs as an admission webhook; cronjob where there is no policy engine; or runbook to approve and patch each upgrade by hand.
          required: false
          description: What keeps the resources in place. Required, unless each OperatorResources names its own. Choose subscription for an operator with one container; native on Kubernetes 1.36 or later, where it needs nothing else; kyverno-cel with Kyverno 1.17 or later; kyverno with an older Kyverno; webhook where Lotse runs as an admission webhook; cronjob where there is no policy engine; or runbook to approve and patch each upgrade by hand.
          name: engine
          in: query
        - schema:
            type: string
            description: "Short form of one override: the container. Takes `*`."
          required: false
          description: "Short form of one override: the container. Takes `*`."
          name: container
          in: query
        - schema:
            type: string
            description: "Short form of one override: the deployment. Takes `*`."
          required: false
          description: "Short form of one override: the deployment. Takes `*`."
          name: deployment
          in: query
        - schema:
            type: array
            items:
              type: string
            description: "Short form of one override: `cpu=400m,memory=1Gi`. `cpu=null` removes the key."
          required: false
          description: "Short form of one override: `cpu=400m,memory=1Gi`. `cpu=null` removes the key."
          name: requests
          in: query
        - schema:
            type: array
            items:
              type: string
            description: "Short form of one override: `cpu=1,memory=2Gi`. `cpu=null` removes the key."
          required: false
          description: "Short form of one override: `cpu=1,memory=2Gi`. `cpu=null` removes the key."
          name: limits
          in: query
        - schema:
            type: string
            description: Only CSVs of this name, with or without the version. Takes `*`.
          required: false
          description: Only CSVs of this name, with or without the version. Takes `*`.
          name: csv
          in: query
        - schema:
            type: string
            description: Where the operator is installed. By default that of a CSV from a cluster, else the Subscription's.
          required: false
          description: Where the operator is installed. By default that of a CSV from a cluster, else the Subscription's.
          name: namespace
          in: query
        - schema:
            type: string
            default: "1.36"
            description: "For `native`: picks v1alpha1 (from 1.32), v1beta1 (from 1.34) or v1 (from 1.36)."
          required: false
          description: "For `native`: picks v1alpha1 (from 1.32), v1beta1 (from 1.34) or v1 (from 1.36)."
          name: kubernetesVersion
          in: query
        - schema:
            type: string
            maxLength: 512
            default: "*/10 * * * *"
            description: "For `cronjob`: when it runs."
          required: false
          description: "For `cronjob`: when it runs."
          name: schedule
          in: query
        - schema:
            type: string
            maxLength: 512
            description: "For `cronjob`: an image with `/bin/sh` and `oc` or `kubectl`. The default depends on `cli`."
          required: false
          description: "For `cronjob`: an image with `/bin/sh` and `oc` or `kubectl`. The default depends on `cli`."
          name: image
          in: query
        - schema:
            type: string
            enum:
              - oc
              - kubectl
            default: oc
            description: The program that commands call.
          required: false
          description: The program that commands call.
          name: cli
          in: query
        - schema:
            type: string
            enum:
              - json
              - yaml
              - text
              - markdown
              - sarif
              - gitlab
              - junit
              - openreports
              - raw
            description: The form of the reply. `raw` is the bare product, such as the patch or the values, for a pipe.
          required: false
          description: The form of the reply. `raw` is the bare product, such as the patch or the values, for a pipe.
          name: format
          in: query
        - schema:
            type: string
            enum:
              - error
              - warning
            description: Answer with status 422 when a finding is at least this severe. The report stays the same.
          required: false
          description: Answer with status 422 when a finding is at least this severe. The report stays the same.
          name: failOn
          in: query
        - schema:
            type: array
            items:
              type: string
            description: Rule ids whose findings are dropped before `ok` is decided.
          required: false
          description: Rule ids whose findings are dropped before `ok` is decided.
          name: ignore
          in: query
        - schema:
            type: boolean
            description: Masks the site context's credentials, and on `/v1/ssp/*` the request's too. On by default for `text` and `markdown`.
          required: false
          description: Masks the site context's credentials, and on `/v1/ssp/*` the request's too. On by default for `text` and `markdown`.
          name: redact
          in: query
        - schema:
            type: string
            maxLength: 1024
            description: The name of a plain body, for the locations of findings.
          required: false
          description: The name of a plain body, for the locations of findings.
          name: filename
          in: query
        - schema:
            type: boolean
            description: "`false` leaves the site context out."
          required: false
          description: "`false` leaves the site context out."
          name: context
          in: query
        - schema:
            type: string
            description: The scope of the site context to use, such as `clusters/prod` or just `prod`. Without it, only its shared files count.
          required: false
          description: The scope of the site context to use, such as `clusters/prod` or just `prod`. Without it, only its shared files count.
          name: scope
          in: query
      requestBody:
        description: Manifests as they are (a YAML stream, JSON objects, a List), an envelope, or a form with files.
        content:
          application/json:
            example:
              engine: native
              container: manager
              requests:
                - cpu=400m
              files:
                - name: operator.yaml
                  content: |
                    # An operator as "oc get csv -o yaml" shows it, cut down to what matters here.
                    apiVersion: operators.coreos.com/v1alpha1
                    kind: ClusterServiceVersion
                    metadata:
                      name: ledger-operator.v1.4.0
                      namespace: ledger
                    spec:
                      displayName: Ledger Operator
                      version: 1.4.0
                      install:
                        strategy: deployment
                        spec:
                          deployments:
                            - name: ledger-operator
                              spec:
                                replicas: 1
                                selector:
                                  matchLabels:
                                    app: ledger-operator
                                template:
                                  metadata:
                                    labels:
                                      app: ledger-operator
                                  spec:
                                    containers:
                                      - name: kube-rbac-proxy
                                        image: registry.example.com/kube-rbac-proxy:0.18
                                        resources:
                                          requests:
                                            cpu: 10m
                                            memory: 64Mi
                                          limits:
                                            memory: 128Mi
                                      - name: manager
                                        image: registry.example.com/ledger-operator:1.4.0
                                        resources:
                                          requests:
                                            cpu: 800m # far more than it uses
                                            memory: 256Mi
                                          limits:
                                            memory: 512Mi
                    status:
                      phase: Succeeded
                - name: subscription.yaml
                  content: |
                    apiVersion: operators.coreos.com/v1alpha1
                    kind: Subscription
                    metadata:
                      name: ledger-operator
                      namespace: ledger
                    spec:
                      name: ledger-operator
                      channel: stable
                      source: certified-operators
                      sourceNamespace: openshift-marketplace
                      config:
                        # Meant for the manager, but the sidecar gets it too.
                        resources:
                          requests:
                            cpu: 400m
            schema:
              $ref: "#/components/schemas/CsvPolicyRequest"
          application/yaml:
            example: |
              engine: native
              container: manager
              requests:
                - cpu=400m
              files:
                - name: operator.yaml
                  content: |
                    # An operator as "oc get csv -o yaml" shows it, cut down to what matters here.
                    apiVersion: operators.coreos.com/v1alpha1
                    kind: ClusterServiceVersion
                    metadata:
                      name: ledger-operator.v1.4.0
                      namespace: ledger
                    spec:
                      displayName: Ledger Operator
                      version: 1.4.0
                      install:
                        strategy: deployment
                        spec:
                          deployments:
                            - name: ledger-operator
                              spec:
                                replicas: 1
                                selector:
                                  matchLabels:
                                    app: ledger-operator
                                template:
                                  metadata:
                                    labels:
                                      app: ledger-operator
                                  spec:
                                    containers:
                                      - name: kube-rbac-proxy
                                        image: registry.example.com/kube-rbac-proxy:0.18
                                        resources:
                                          requests:
                                            cpu: 10m
                                            memory: 64Mi
                                          limits:
                                            memory: 128Mi
                                      - name: manager
                                        image: registry.example.com/ledger-operator:1.4.0
                                        resources:
                                          requests:
                                            cpu: 800m # far more than it uses
                                            memory: 256Mi
                                          limits:
                                            memory: 512Mi
                    status:
                      phase: Succeeded
                - name: subscription.yaml
                  content: |
                    apiVersion: operators.coreos.com/v1alpha1
                    kind: Subscription
                    metadata:
                      name: ledger-operator
                      namespace: ledger
                    spec:
                      name: ledger-operator
                      channel: stable
                      source: certified-operators
                      sourceNamespace: openshift-marketplace
                      config:
                        # Meant for the manager, but the sidecar gets it too.
                        resources:
                          requests:
                            cpu: 400m
            schema:
              type: string
          multipart/form-data:
            schema:
              type: object
              properties:
                files:
                  type: array
                  items:
                    type: string
                    format: binary
                  example: []
                  description: Each file part is a named file. Parts that are no files are options.
              required:
                - files
      responses:
        "200":
          description: The report, also when the verdict is bad. `format` and `Accept` give it in other forms than JSON.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/CsvPolicyReport"
        "400":
          description: The body is empty or unreadable, or an option is wrong.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: The token or the proof is missing or wrong.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: A limit was exceeded. `detail` names it.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "415":
          description: The body has a `Content-Encoding`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "422":
          description: There is nothing to do, or no single result for `format=raw`. With `failOn`, this status carries the report.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "429":
          description: There were too many requests. See `Retry-After`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: Any other problem.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/csv/simulate:
    post:
      operationId: csvSimulate
      summary: Try a policy on a CSV
      description: Runs your own Kyverno policy or MutatingAdmissionPolicy on ClusterServiceVersions, to learn before an upgrade whether it still works. A rule that needs more than Lotse knows is reported as not evaluated.
      tags:
        - csv
      security:
        - bearer: []
        - {}
      parameters:
        - schema:
            type: string
            description: Only CSVs of this name, with or without the version. Takes `*`.
          required: false
          description: Only CSVs of this name, with or without the version. Takes `*`.
          name: csv
          in: query
        - schema:
            type: string
            description: Where the operator is installed. By default a CSV's own, as written.
          required: false
          description: Where the operator is installed. By default a CSV's own, as written.
          name: namespace
          in: query
        - schema:
            type: string
            enum:
              - CREATE
              - UPDATE
            description: What happens to the CSV. An upgrade is a CREATE, the default.
          required: false
          description: What happens to the CSV. An upgrade is a CREATE, the default.
          name: operation
          in: query
        - schema:
            type: array
            items:
              type: string
              enum:
                - patchedManifest
            description: "`patchedManifest` adds the changed CSV."
          required: false
          description: "`patchedManifest` adds the changed CSV."
          name: include
          in: query
        - schema:
            type: string
            enum:
              - json
              - yaml
              - text
              - markdown
              - sarif
              - gitlab
              - junit
              - openreports
              - raw
            description: The form of the reply. `raw` is the bare product, such as the patch or the values, for a pipe.
          required: false
          description: The form of the reply. `raw` is the bare product, such as the patch or the values, for a pipe.
          name: format
          in: query
        - schema:
            type: string
            enum:
              - error
              - warning
            description: Answer with status 422 when a finding is at least this severe. The report stays the same.
          required: false
          description: Answer with status 422 when a finding is at least this severe. The report stays the same.
          name: failOn
          in: query
        - schema:
            type: array
            items:
              type: string
            description: Rule ids whose findings are dropped before `ok` is decided.
          required: false
          description: Rule ids whose findings are dropped before `ok` is decided.
          name: ignore
          in: query
        - schema:
            type: boolean
            description: Masks the site context's credentials, and on `/v1/ssp/*` the request's too. On by default for `text` and `markdown`.
          required: false
          description: Masks the site context's credentials, and on `/v1/ssp/*` the request's too. On by default for `text` and `markdown`.
          name: redact
          in: query
        - schema:
            type: string
            maxLength: 1024
            description: The name of a plain body, for the locations of findings.
          required: false
          description: The name of a plain body, for the locations of findings.
          name: filename
          in: query
        - schema:
            type: boolean
            description: "`false` leaves the site context out."
          required: false
          description: "`false` leaves the site context out."
          name: context
          in: query
        - schema:
            type: string
            description: The scope of the site context to use, such as `clusters/prod` or just `prod`. Without it, only its shared files count.
          required: false
          description: The scope of the site context to use, such as `clusters/prod` or just `prod`. Without it, only its shared files count.
          name: scope
          in: query
      requestBody:
        description: Manifests as they are (a YAML stream, JSON objects, a List), an envelope, or a form with files.
        content:
          application/json:
            example:
              namespace: ledger
              files:
                - name: kyverno-policy.yaml
                  content: |
                    # Gives the manager 400m in every version of the operator, wherever it stands in the list of containers.
                    apiVersion: kyverno.io/v1
                    kind: ClusterPolicy
                    metadata:
                      name: ledger-manager-cpu
                    spec:
                      background: false
                      rules:
                        - name: set-cpu
                          match:
                            any:
                              - resources:
                                  kinds: [ClusterServiceVersion]
                                  namespaces: [ledger]
                                  names: [ledger-operator.v*]
                          mutate:
                            foreach:
                              - list: request.object.spec.install.spec.deployments
                                foreach:
                                  - list: element0.spec.template.spec.containers
                                    preconditions:
                                      all:
                                        - key: "{{ element1.name }}"
                                          operator: Equals
                                          value: manager
                                    patchesJson6902: |
                                      - op: add
                                        path: /spec/install/spec/deployments/{{elementIndex0}}/spec/template/spec/containers/{{elementIndex1}}/resources/requests/cpu
                                        value: 400m
                - name: operator-next.yaml
                  content: |
                    # The next version, as it comes in its bundle. The two containers have changed places.
                    apiVersion: operators.coreos.com/v1alpha1
                    kind: ClusterServiceVersion
                    metadata:
                      name: ledger-operator.v1.5.0
                      namespace: placeholder
                    spec:
                      displayName: Ledger Operator
                      version: 1.5.0
                      replaces: ledger-operator.v1.4.0
                      install:
                        strategy: deployment
                        spec:
                          deployments:
                            - name: ledger-operator
                              spec:
                                replicas: 1
                                selector:
                                  matchLabels:
                                    app: ledger-operator
                                template:
                                  metadata:
                                    labels:
                                      app: ledger-operator
                                  spec:
                                    containers:
                                      - name: manager
                                        image: registry.example.com/ledger-operator:1.5.0
                                        resources:
                                          requests:
                                            cpu: 800m
                                            memory: 256Mi
                                          limits:
                                            memory: 512Mi
                                      - name: kube-rbac-proxy
                                        image: registry.example.com/kube-rbac-proxy:0.19
                                        resources:
                                          requests:
                                            cpu: 10m
                                            memory: 64Mi
                                          limits:
                                            memory: 128Mi
            schema:
              $ref: "#/components/schemas/CsvSimulateRequest"
          application/yaml:
            example: |
              namespace: ledger
              files:
                - name: kyverno-policy.yaml
                  content: |
                    # Gives the manager 400m in every version of the operator, wherever it stands in the list of containers.
                    apiVersion: kyverno.io/v1
                    kind: ClusterPolicy
                    metadata:
                      name: ledger-manager-cpu
                    spec:
                      background: false
                      rules:
                        - name: set-cpu
                          match:
                            any:
                              - resources:
                                  kinds: [ClusterServiceVersion]
                                  namespaces: [ledger]
                                  names: [ledger-operator.v*]
                          mutate:
                            foreach:
                              - list: request.object.spec.install.spec.deployments
                                foreach:
                                  - list: element0.spec.template.spec.containers
                                    preconditions:
                                      all:
                                        - key: "{{ element1.name }}"
                                          operator: Equals
                                          value: manager
                                    patchesJson6902: |
                                      - op: add
                                        path: /spec/install/spec/deployments/{{elementIndex0}}/spec/template/spec/containers/{{elementIndex1}}/resources/requests/cpu
                                        value: 400m
                - name: operator-next.yaml
                  content: |
                    # The next version, as it comes in its bundle. The two containers have changed places.
                    apiVersion: operators.coreos.com/v1alpha1
                    kind: ClusterServiceVersion
                    metadata:
                      name: ledger-operator.v1.5.0
                      namespace: placeholder
                    spec:
                      displayName: Ledger Operator
                      version: 1.5.0
                      replaces: ledger-operator.v1.4.0
                      install:
                        strategy: deployment
                        spec:
                          deployments:
                            - name: ledger-operator
                              spec:
                                replicas: 1
                                selector:
                                  matchLabels:
                                    app: ledger-operator
                                template:
                                  metadata:
                                    labels:
                                      app: ledger-operator
                                  spec:
                                    containers:
                                      - name: manager
                                        image: registry.example.com/ledger-operator:1.5.0
                                        resources:
                                          requests:
                                            cpu: 800m
                                            memory: 256Mi
                                          limits:
                                            memory: 512Mi
                                      - name: kube-rbac-proxy
                                        image: registry.example.com/kube-rbac-proxy:0.19
                                        resources:
                                          requests:
                                            cpu: 10m
                                            memory: 64Mi
                                          limits:
                                            memory: 128Mi
            schema:
              type: string
          multipart/form-data:
            schema:
              type: object
              properties:
                files:
                  type: array
                  items:
                    type: string
                    format: binary
                  example: []
                  description: Each file part is a named file. Parts that are no files are options.
              required:
                - files
      responses:
        "200":
          description: The report, also when the verdict is bad. `format` and `Accept` give it in other forms than JSON.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/CsvSimulateReport"
        "400":
          description: The body is empty or unreadable, or an option is wrong.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: The token or the proof is missing or wrong.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: A limit was exceeded. `detail` names it.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "415":
          description: The body has a `Content-Encoding`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "422":
          description: There is nothing to do, or no single result for `format=raw`. With `failOn`, this status carries the report.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "429":
          description: There were too many requests. See `Retry-After`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: Any other problem.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/csv/drift:
    post:
      operationId: csvDrift
      summary: Check that an operator still has the resources that you want
      description: Holds CSVs, Deployments and Pods against the overrides, or else against each operator's OperatorResources, and names the cause of each difference. Run it after an upgrade, which drops a patch without a word. When a CSV is sent, only its own Deployments and Pods are judged.
      tags:
        - csv
      security:
        - bearer: []
        - {}
      parameters:
        - schema:
            type: string
            description: "Short form of one override: the container. Takes `*`."
          required: false
          description: "Short form of one override: the container. Takes `*`."
          name: container
          in: query
        - schema:
            type: string
            description: "Short form of one override: the deployment. Takes `*`."
          required: false
          description: "Short form of one override: the deployment. Takes `*`."
          name: deployment
          in: query
        - schema:
            type: array
            items:
              type: string
            description: "Short form of one override: `cpu=400m,memory=1Gi`. `cpu=null` removes the key."
          required: false
          description: "Short form of one override: `cpu=400m,memory=1Gi`. `cpu=null` removes the key."
          name: requests
          in: query
        - schema:
            type: array
            items:
              type: string
            description: "Short form of one override: `cpu=1,memory=2Gi`. `cpu=null` removes the key."
          required: false
          description: "Short form of one override: `cpu=1,memory=2Gi`. `cpu=null` removes the key."
          name: limits
          in: query
        - schema:
            type: string
            description: Only CSVs of this name, with or without the version. Takes `*`.
          required: false
          description: Only CSVs of this name, with or without the version. Takes `*`.
          name: csv
          in: query
        - schema:
            type: string
            description: Where the operator is installed. By default that of a CSV from a cluster, else the Subscription's.
          required: false
          description: Where the operator is installed. By default that of a CSV from a cluster, else the Subscription's.
          name: namespace
          in: query
        - schema:
            type: string
            enum:
              - json
              - yaml
              - text
              - markdown
              - sarif
              - gitlab
              - junit
              - openreports
              - raw
            description: The form of the reply. `raw` is the bare product, such as the patch or the values, for a pipe.
          required: false
          description: The form of the reply. `raw` is the bare product, such as the patch or the values, for a pipe.
          name: format
          in: query
        - schema:
            type: string
            enum:
              - error
              - warning
            description: Answer with status 422 when a finding is at least this severe. The report stays the same.
          required: false
          description: Answer with status 422 when a finding is at least this severe. The report stays the same.
          name: failOn
          in: query
        - schema:
            type: array
            items:
              type: string
            description: Rule ids whose findings are dropped before `ok` is decided.
          required: false
          description: Rule ids whose findings are dropped before `ok` is decided.
          name: ignore
          in: query
        - schema:
            type: boolean
            description: Masks the site context's credentials, and on `/v1/ssp/*` the request's too. On by default for `text` and `markdown`.
          required: false
          description: Masks the site context's credentials, and on `/v1/ssp/*` the request's too. On by default for `text` and `markdown`.
          name: redact
          in: query
        - schema:
            type: string
            maxLength: 1024
            description: The name of a plain body, for the locations of findings.
          required: false
          description: The name of a plain body, for the locations of findings.
          name: filename
          in: query
        - schema:
            type: boolean
            description: "`false` leaves the site context out."
          required: false
          description: "`false` leaves the site context out."
          name: context
          in: query
        - schema:
            type: string
            description: The scope of the site context to use, such as `clusters/prod` or just `prod`. Without it, only its shared files count.
          required: false
          description: The scope of the site context to use, such as `clusters/prod` or just `prod`. Without it, only its shared files count.
          name: scope
          in: query
      requestBody:
        description: Manifests as they are (a YAML stream, JSON objects, a List), an envelope, or a form with files.
        content:
          application/json:
            example:
              files:
                - name: after-upgrade.yaml
                  content: |
                    # "oc get csv,deployment,pod -o yaml" just after an upgrade, cut down to what matters here.
                    # The new CSV is back at 800m. Only the old pod, which is about to go, still has the patched 400m.
                    apiVersion: operators.coreos.com/v1alpha1
                    kind: ClusterServiceVersion
                    metadata: {name: ledger-operator.v1.5.0, namespace: ledger}
                    spec:
                      displayName: Ledger
                      install:
                        strategy: deployment
                        spec:
                          deployments:
                            - name: ledger-operator
                              spec:
                                selector:
                                  matchLabels: {app: ledger-operator}
                                template:
                                  metadata:
                                    labels: {app: ledger-operator}
                                  spec:
                                    containers:
                                      - name: manager
                                        image: registry.example.com/ledger-operator:1.5.0
                                        resources:
                                          requests: {cpu: 800m, memory: 256Mi}
                    status:
                      phase: Installing
                    ---
                    apiVersion: apps/v1
                    kind: Deployment
                    metadata:
                      name: ledger-operator
                      namespace: ledger
                      ownerReferences:
                        - {apiVersion: operators.coreos.com/v1alpha1, kind: ClusterServiceVersion, name: ledger-operator.v1.5.0, uid: 3f1c}
                    spec:
                      selector:
                        matchLabels: {app: ledger-operator}
                      template:
                        metadata:
                          labels: {app: ledger-operator}
                        spec:
                          containers:
                            - name: manager
                              image: registry.example.com/ledger-operator:1.5.0
                              resources:
                                requests: {cpu: 800m, memory: 256Mi}
                    ---
                    apiVersion: v1
                    kind: Pod
                    metadata:
                      name: ledger-operator-6d5f7c9b8-x2k4q
                      namespace: ledger
                      ownerReferences:
                        - {apiVersion: apps/v1, kind: ReplicaSet, name: ledger-operator-6d5f7c9b8, uid: 9b2e}
                    spec:
                      containers:
                        - name: manager
                          image: registry.example.com/ledger-operator:1.4.0
                          resources:
                            requests: {cpu: 400m, memory: 256Mi}
                - name: operator-resources.yaml
                  content: |
                    # What the ledger operator should get. It is for Lotse, and never goes to a cluster.
                    apiVersion: lotse/v1
                    kind: OperatorResources
                    metadata:
                      name: ledger-operator
                      namespace: ledger
                      annotations:
                        config.kubernetes.io/local-config: "true"
                    spec:
                      csv: ledger-operator
                      engine: native
                      overrides:
                        - container: manager
                          requests:
                            cpu: 400m
            schema:
              $ref: "#/components/schemas/CsvDriftRequest"
          application/yaml:
            example: |
              files:
                - name: after-upgrade.yaml
                  content: |
                    # "oc get csv,deployment,pod -o yaml" just after an upgrade, cut down to what matters here.
                    # The new CSV is back at 800m. Only the old pod, which is about to go, still has the patched 400m.
                    apiVersion: operators.coreos.com/v1alpha1
                    kind: ClusterServiceVersion
                    metadata: {name: ledger-operator.v1.5.0, namespace: ledger}
                    spec:
                      displayName: Ledger
                      install:
                        strategy: deployment
                        spec:
                          deployments:
                            - name: ledger-operator
                              spec:
                                selector:
                                  matchLabels: {app: ledger-operator}
                                template:
                                  metadata:
                                    labels: {app: ledger-operator}
                                  spec:
                                    containers:
                                      - name: manager
                                        image: registry.example.com/ledger-operator:1.5.0
                                        resources:
                                          requests: {cpu: 800m, memory: 256Mi}
                    status:
                      phase: Installing
                    ---
                    apiVersion: apps/v1
                    kind: Deployment
                    metadata:
                      name: ledger-operator
                      namespace: ledger
                      ownerReferences:
                        - {apiVersion: operators.coreos.com/v1alpha1, kind: ClusterServiceVersion, name: ledger-operator.v1.5.0, uid: 3f1c}
                    spec:
                      selector:
                        matchLabels: {app: ledger-operator}
                      template:
                        metadata:
                          labels: {app: ledger-operator}
                        spec:
                          containers:
                            - name: manager
                              image: registry.example.com/ledger-operator:1.5.0
                              resources:
                                requests: {cpu: 800m, memory: 256Mi}
                    ---
                    apiVersion: v1
                    kind: Pod
                    metadata:
                      name: ledger-operator-6d5f7c9b8-x2k4q
                      namespace: ledger
                      ownerReferences:
                        - {apiVersion: apps/v1, kind: ReplicaSet, name: ledger-operator-6d5f7c9b8, uid: 9b2e}
                    spec:
                      containers:
                        - name: manager
                          image: registry.example.com/ledger-operator:1.4.0
                          resources:
                            requests: {cpu: 400m, memory: 256Mi}
                - name: operator-resources.yaml
                  content: |
                    # What the ledger operator should get. It is for Lotse, and never goes to a cluster.
                    apiVersion: lotse/v1
                    kind: OperatorResources
                    metadata:
                      name: ledger-operator
                      namespace: ledger
                      annotations:
                        config.kubernetes.io/local-config: "true"
                    spec:
                      csv: ledger-operator
                      engine: native
                      overrides:
                        - container: manager
                          requests:
                            cpu: 400m
            schema:
              type: string
          multipart/form-data:
            schema:
              type: object
              properties:
                files:
                  type: array
                  items:
                    type: string
                    format: binary
                  example: []
                  description: Each file part is a named file. Parts that are no files are options.
              required:
                - files
      responses:
        "200":
          description: The report, also when the verdict is bad. `format` and `Accept` give it in other forms than JSON.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/CsvDriftReport"
        "400":
          description: The body is empty or unreadable, or an option is wrong.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: The token or the proof is missing or wrong.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: A limit was exceeded. `detail` names it.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "415":
          description: The body has a `Content-Encoding`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "422":
          description: There is nothing to do, or no single result for `format=raw`. With `failOn`, this status carries the report.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "429":
          description: There were too many requests. See `Retry-After`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: Any other problem.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/csv/inventory:
    post:
      operationId: csvInventory
      summary: Find the operators that reserve too much
      description: Takes the output of `kubectl get csv,sub,og,limitrange,deploy,pods,podmetrics -A -l '!olm.copiedFrom' -o yaml`, or any part of it with CSVs or ClusterExtensions. Ranks the operators by the CPU that could be had back, and suggests lower requests as OperatorResources, which `format=raw` gives as a stream.
      tags:
        - csv
      security:
        - bearer: []
        - {}
      parameters:
        - schema:
            type: string
            description: Only CSVs of this name, with or without the version. Takes `*`.
          required: false
          description: Only CSVs of this name, with or without the version. Takes `*`.
          name: csv
          in: query
        - schema:
            type: number
            minimum: 1
            maximum: 100
            default: 2
            description: A suggested request is the peak of use times this.
          required: false
          description: A suggested request is the peak of use times this.
          name: headroom
          in: query
        - schema:
            type: string
            enum:
              - json
              - yaml
              - text
              - markdown
              - sarif
              - gitlab
              - junit
              - openreports
              - raw
            description: The form of the reply. `raw` is the bare product, such as the patch or the values, for a pipe.
          required: false
          description: The form of the reply. `raw` is the bare product, such as the patch or the values, for a pipe.
          name: format
          in: query
        - schema:
            type: string
            enum:
              - error
              - warning
            description: Answer with status 422 when a finding is at least this severe. The report stays the same.
          required: false
          description: Answer with status 422 when a finding is at least this severe. The report stays the same.
          name: failOn
          in: query
        - schema:
            type: array
            items:
              type: string
            description: Rule ids whose findings are dropped before `ok` is decided.
          required: false
          description: Rule ids whose findings are dropped before `ok` is decided.
          name: ignore
          in: query
        - schema:
            type: boolean
            description: Masks the site context's credentials, and on `/v1/ssp/*` the request's too. On by default for `text` and `markdown`.
          required: false
          description: Masks the site context's credentials, and on `/v1/ssp/*` the request's too. On by default for `text` and `markdown`.
          name: redact
          in: query
        - schema:
            type: string
            maxLength: 1024
            description: The name of a plain body, for the locations of findings.
          required: false
          description: The name of a plain body, for the locations of findings.
          name: filename
          in: query
        - schema:
            type: boolean
            description: "`false` leaves the site context out."
          required: false
          description: "`false` leaves the site context out."
          name: context
          in: query
        - schema:
            type: string
            description: The scope of the site context to use, such as `clusters/prod` or just `prod`. Without it, only its shared files count.
          required: false
          description: The scope of the site context to use, such as `clusters/prod` or just `prod`. Without it, only its shared files count.
          name: scope
          in: query
      requestBody:
        description: Manifests as they are (a YAML stream, JSON objects, a List), an envelope, or a form with files.
        content:
          application/json:
            example:
              files:
                - name: cluster.yaml
                  content: |
                    # Three operators and their use, as "oc get csv,pods,podmetrics -A -o yaml" shows them, cut down to what matters here.
                    apiVersion: operators.coreos.com/v1alpha1
                    kind: ClusterServiceVersion
                    metadata: {name: ledger-operator.v1.4.0, namespace: ledger}
                    spec:
                      displayName: Ledger Operator
                      version: 1.4.0
                      installModes: [{type: OwnNamespace, supported: true}]
                      install:
                        strategy: deployment
                        spec:
                          deployments:
                            - name: ledger-operator
                              spec:
                                replicas: 1
                                selector: {matchLabels: {app: ledger-operator}}
                                template:
                                  metadata: {labels: {app: ledger-operator}}
                                  spec:
                                    containers:
                                      - name: kube-rbac-proxy
                                        image: registry.example.com/kube-rbac-proxy:0.18
                                        resources: {requests: {cpu: 10m, memory: 64Mi}, limits: {memory: 128Mi}}
                                      - name: manager
                                        image: registry.example.com/ledger-operator:1.4.0
                                        resources: {requests: {cpu: 800m, memory: 256Mi}, limits: {memory: 512Mi}}
                    status: {phase: Succeeded}
                    ---
                    apiVersion: metrics.k8s.io/v1beta1
                    kind: PodMetrics
                    metadata: {name: ledger-operator-6d5f7c9b8-x2k4q, namespace: ledger}
                    containers:
                      - {name: kube-rbac-proxy, usage: {cpu: 812000n, memory: 14336Ki}}
                      - {name: manager, usage: {cpu: 38400000n, memory: 61440Ki}}
                    ---
                    apiVersion: operators.coreos.com/v1alpha1
                    kind: ClusterServiceVersion
                    metadata: {name: search-operator.v2.0.3, namespace: search}
                    spec:
                      displayName: Search Operator
                      version: 2.0.3
                      installModes: [{type: OwnNamespace, supported: true}]
                      install:
                        strategy: deployment
                        spec:
                          deployments:
                            - name: search-operator
                              spec:
                                replicas: 1
                                selector: {matchLabels: {app: search-operator}}
                                template:
                                  metadata: {labels: {app: search-operator}}
                                  spec:
                                    containers:
                                      - name: manager
                                        image: registry.example.com/search-operator:2.0.3
                                        resources: {requests: {cpu: 200m, memory: 1Gi}, limits: {memory: 1Gi}}
                    status: {phase: Succeeded}
                    ---
                    apiVersion: v1
                    kind: Pod
                    metadata: {name: search-operator-7c4b9d6f5-q8z2m, namespace: search}
                    spec:
                      containers:
                        - name: manager
                          image: registry.example.com/search-operator:2.0.3
                          resources: {requests: {cpu: 200m, memory: 1Gi}, limits: {memory: 1Gi}}
                    status:
                      phase: Running
                      containerStatuses:
                        - name: manager
                          restartCount: 3
                          lastState: {terminated: {reason: OOMKilled, exitCode: 137}}
                    ---
                    apiVersion: metrics.k8s.io/v1beta1
                    kind: PodMetrics
                    metadata: {name: search-operator-7c4b9d6f5-q8z2m, namespace: search}
                    containers:
                      - {name: manager, usage: {cpu: 91000000n, memory: 143360Ki}}
                    ---
                    apiVersion: operators.coreos.com/v1alpha1
                    kind: ClusterServiceVersion
                    metadata: {name: queue-operator.v0.9.1, namespace: queue}
                    spec:
                      displayName: Queue Operator
                      version: 0.9.1
                      installModes: [{type: OwnNamespace, supported: true}]
                      install:
                        strategy: deployment
                        spec:
                          deployments:
                            - name: queue-operator
                              spec:
                                replicas: 2
                                selector: {matchLabels: {app: queue-operator}}
                                template:
                                  metadata: {labels: {app: queue-operator}}
                                  spec:
                                    containers:
                                      - name: manager
                                        image: registry.example.com/queue-operator:0.9.1
                                        resources: {requests: {cpu: 250m, memory: 128Mi}}
                    status: {phase: Succeeded}
                    ---
                    apiVersion: metrics.k8s.io/v1beta1
                    kind: PodMetrics
                    metadata: {name: queue-operator-58f6b7c4d-h7w9c, namespace: queue}
                    containers:
                      - {name: manager, usage: {cpu: 47000000n, memory: 53248Ki}}
                    ---
                    apiVersion: metrics.k8s.io/v1beta1
                    kind: PodMetrics
                    metadata: {name: queue-operator-58f6b7c4d-m5t2v, namespace: queue}
                    containers:
                      - {name: manager, usage: {cpu: 3000000n, memory: 30720Ki}}
            schema:
              $ref: "#/components/schemas/CsvInventoryRequest"
          application/yaml:
            example: |
              files:
                - name: cluster.yaml
                  content: |
                    # Three operators and their use, as "oc get csv,pods,podmetrics -A -o yaml" shows them, cut down to what matters here.
                    apiVersion: operators.coreos.com/v1alpha1
                    kind: ClusterServiceVersion
                    metadata: {name: ledger-operator.v1.4.0, namespace: ledger}
                    spec:
                      displayName: Ledger Operator
                      version: 1.4.0
                      installModes: [{type: OwnNamespace, supported: true}]
                      install:
                        strategy: deployment
                        spec:
                          deployments:
                            - name: ledger-operator
                              spec:
                                replicas: 1
                                selector: {matchLabels: {app: ledger-operator}}
                                template:
                                  metadata: {labels: {app: ledger-operator}}
                                  spec:
                                    containers:
                                      - name: kube-rbac-proxy
                                        image: registry.example.com/kube-rbac-proxy:0.18
                                        resources: {requests: {cpu: 10m, memory: 64Mi}, limits: {memory: 128Mi}}
                                      - name: manager
                                        image: registry.example.com/ledger-operator:1.4.0
                                        resources: {requests: {cpu: 800m, memory: 256Mi}, limits: {memory: 512Mi}}
                    status: {phase: Succeeded}
                    ---
                    apiVersion: metrics.k8s.io/v1beta1
                    kind: PodMetrics
                    metadata: {name: ledger-operator-6d5f7c9b8-x2k4q, namespace: ledger}
                    containers:
                      - {name: kube-rbac-proxy, usage: {cpu: 812000n, memory: 14336Ki}}
                      - {name: manager, usage: {cpu: 38400000n, memory: 61440Ki}}
                    ---
                    apiVersion: operators.coreos.com/v1alpha1
                    kind: ClusterServiceVersion
                    metadata: {name: search-operator.v2.0.3, namespace: search}
                    spec:
                      displayName: Search Operator
                      version: 2.0.3
                      installModes: [{type: OwnNamespace, supported: true}]
                      install:
                        strategy: deployment
                        spec:
                          deployments:
                            - name: search-operator
                              spec:
                                replicas: 1
                                selector: {matchLabels: {app: search-operator}}
                                template:
                                  metadata: {labels: {app: search-operator}}
                                  spec:
                                    containers:
                                      - name: manager
                                        image: registry.example.com/search-operator:2.0.3
                                        resources: {requests: {cpu: 200m, memory: 1Gi}, limits: {memory: 1Gi}}
                    status: {phase: Succeeded}
                    ---
                    apiVersion: v1
                    kind: Pod
                    metadata: {name: search-operator-7c4b9d6f5-q8z2m, namespace: search}
                    spec:
                      containers:
                        - name: manager
                          image: registry.example.com/search-operator:2.0.3
                          resources: {requests: {cpu: 200m, memory: 1Gi}, limits: {memory: 1Gi}}
                    status:
                      phase: Running
                      containerStatuses:
                        - name: manager
                          restartCount: 3
                          lastState: {terminated: {reason: OOMKilled, exitCode: 137}}
                    ---
                    apiVersion: metrics.k8s.io/v1beta1
                    kind: PodMetrics
                    metadata: {name: search-operator-7c4b9d6f5-q8z2m, namespace: search}
                    containers:
                      - {name: manager, usage: {cpu: 91000000n, memory: 143360Ki}}
                    ---
                    apiVersion: operators.coreos.com/v1alpha1
                    kind: ClusterServiceVersion
                    metadata: {name: queue-operator.v0.9.1, namespace: queue}
                    spec:
                      displayName: Queue Operator
                      version: 0.9.1
                      installModes: [{type: OwnNamespace, supported: true}]
                      install:
                        strategy: deployment
                        spec:
                          deployments:
                            - name: queue-operator
                              spec:
                                replicas: 2
                                selector: {matchLabels: {app: queue-operator}}
                                template:
                                  metadata: {labels: {app: queue-operator}}
                                  spec:
                                    containers:
                                      - name: manager
                                        image: registry.example.com/queue-operator:0.9.1
                                        resources: {requests: {cpu: 250m, memory: 128Mi}}
                    status: {phase: Succeeded}
                    ---
                    apiVersion: metrics.k8s.io/v1beta1
                    kind: PodMetrics
                    metadata: {name: queue-operator-58f6b7c4d-h7w9c, namespace: queue}
                    containers:
                      - {name: manager, usage: {cpu: 47000000n, memory: 53248Ki}}
                    ---
                    apiVersion: metrics.k8s.io/v1beta1
                    kind: PodMetrics
                    metadata: {name: queue-operator-58f6b7c4d-m5t2v, namespace: queue}
                    containers:
                      - {name: manager, usage: {cpu: 3000000n, memory: 30720Ki}}
            schema:
              type: string
          multipart/form-data:
            schema:
              type: object
              properties:
                files:
                  type: array
                  items:
                    type: string
                    format: binary
                  example: []
                  description: Each file part is a named file. Parts that are no files are options.
              required:
                - files
      responses:
        "200":
          description: The report, also when the verdict is bad. `format` and `Accept` give it in other forms than JSON.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/CsvInventoryReport"
        "400":
          description: The body is empty or unreadable, or an option is wrong.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: The token or the proof is missing or wrong.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: A limit was exceeded. `detail` names it.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "415":
          description: The body has a `Content-Encoding`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "422":
          description: There is nothing to do, or no single result for `format=raw`. With `failOn`, this status carries the report.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "429":
          description: There were too many requests. See `Retry-After`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: Any other problem.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/kasten/resources:
    post:
      operationId: kastenResources
      summary: Show and set the resources of Kasten's own services
      description: Tells which values of a K10 reach each of Kasten's containers and its worker pods. With overrides, it gives a JSON Patch for the K10. The defaults and the rules are those of one version of Kasten's chart, which the result names.
      tags:
        - kasten
      security:
        - bearer: []
        - {}
      parameters:
        - schema:
            type: string
            description: "Short form of one override: the container. Takes `*`."
          required: false
          description: "Short form of one override: the container. Takes `*`."
          name: container
          in: query
        - schema:
            type: string
            description: "Short form of one override: the deployment. Takes `*`."
          required: false
          description: "Short form of one override: the deployment. Takes `*`."
          name: deployment
          in: query
        - schema:
            type: array
            items:
              type: string
            description: "Short form of one override: `cpu=400m,memory=1Gi`. `cpu=null` removes the key."
          required: false
          description: "Short form of one override: `cpu=400m,memory=1Gi`. `cpu=null` removes the key."
          name: requests
          in: query
        - schema:
            type: array
            items:
              type: string
            description: "Short form of one override: `cpu=1,memory=2Gi`. `cpu=null` removes the key."
          required: false
          description: "Short form of one override: `cpu=1,memory=2Gi`. `cpu=null` removes the key."
          name: limits
          in: query
        - schema:
            type: string
            minLength: 1
            maxLength: 253
            description: The type of worker pod to look at.
          required: false
          description: The type of worker pod to look at.
          name: podType
          in: query
        - schema:
            type: string
            description: The application's namespace, whose binding then counts.
          required: false
          description: The application's namespace, whose binding then counts.
          name: namespace
          in: query
        - schema:
            type: string
            description: "The ActionPodSpec that the backup policy names: `name` or `namespace/name`."
          required: false
          description: "The ActionPodSpec that the backup policy names: `name` or `namespace/name`."
          name: actionPodSpec
          in: query
        - schema:
            type: string
            maxLength: 1024
            description: "A manifest of the site context, taken as if it had been sent: `Kind/name` or `Kind/namespace/name`."
          required: false
          description: "A manifest of the site context, taken as if it had been sent: `Kind/name` or `Kind/namespace/name`."
          name: manifest
          in: query
        - schema:
            type: string
            enum:
              - json
              - yaml
              - text
              - markdown
              - sarif
              - gitlab
              - junit
              - openreports
              - raw
            description: The form of the reply. `raw` is the bare product, such as the patch or the values, for a pipe.
          required: false
          description: The form of the reply. `raw` is the bare product, such as the patch or the values, for a pipe.
          name: format
          in: query
        - schema:
            type: string
            enum:
              - error
              - warning
            description: Answer with status 422 when a finding is at least this severe. The report stays the same.
          required: false
          description: Answer with status 422 when a finding is at least this severe. The report stays the same.
          name: failOn
          in: query
        - schema:
            type: array
            items:
              type: string
            description: Rule ids whose findings are dropped before `ok` is decided.
          required: false
          description: Rule ids whose findings are dropped before `ok` is decided.
          name: ignore
          in: query
        - schema:
            type: boolean
            description: Masks the site context's credentials, and on `/v1/ssp/*` the request's too. On by default for `text` and `markdown`.
          required: false
          description: Masks the site context's credentials, and on `/v1/ssp/*` the request's too. On by default for `text` and `markdown`.
          name: redact
          in: query
        - schema:
            type: string
            maxLength: 1024
            description: The name of a plain body, for the locations of findings.
          required: false
          description: The name of a plain body, for the locations of findings.
          name: filename
          in: query
        - schema:
            type: boolean
            description: "`false` leaves the site context out."
          required: false
          description: "`false` leaves the site context out."
          name: context
          in: query
        - schema:
            type: string
            description: The scope of the site context to use, such as `clusters/prod` or just `prod`. Without it, only its shared files count.
          required: false
          description: The scope of the site context to use, such as `clusters/prod` or just `prod`. Without it, only its shared files count.
          name: scope
          in: query
      requestBody:
        description: Manifests as they are (a YAML stream, JSON objects, a List), an envelope, or a form with files.
        content:
          application/json:
            example:
              namespace: shop
              files:
                - name: k10.yaml
                  content: |
                    apiVersion: apik10.kasten.io/v1alpha1
                    kind: K10
                    metadata:
                      name: k10
                      namespace: kasten-io
                    spec:
                      global:
                        resources:
                          requests:
                            cpu: 20m
                            memory: 128Mi
                      resources:
                        catalog-svc:
                          catalog-svc:
                            requests:
                              memory: 2Gi
                      genericVolumeSnapshot:
                        resources:
                          requests:
                            memory: 512Mi
                      workerPodCRDs:
                        enabled: true
                - name: worker-pods.yaml
                  content: |
                    apiVersion: config.kio.kasten.io/v1alpha1
                    kind: ActionPodSpec
                    metadata:
                      name: large-volumes
                      namespace: kasten-io
                    spec:
                      options:
                        - podType: "*"
                          resources:
                            requests:
                              cpu: 500m
                              memory: 1Gi
                        - podType: export-volume-to-repository
                          resources:
                            requests:
                              cpu: "2"
                              memory: 4Gi
                    ---
                    apiVersion: config.kio.kasten.io/v1alpha1
                    kind: ActionPodSpecBinding
                    metadata:
                      name: large-volumes
                      namespace: shop
                    spec:
                      actionPodSpecRef:
                        name: large-volumes
                        namespace: kasten-io
            schema:
              $ref: "#/components/schemas/KastenResourcesRequest"
          application/yaml:
            example: |
              namespace: shop
              files:
                - name: k10.yaml
                  content: |
                    apiVersion: apik10.kasten.io/v1alpha1
                    kind: K10
                    metadata:
                      name: k10
                      namespace: kasten-io
                    spec:
                      global:
                        resources:
                          requests:
                            cpu: 20m
                            memory: 128Mi
                      resources:
                        catalog-svc:
                          catalog-svc:
                            requests:
                              memory: 2Gi
                      genericVolumeSnapshot:
                        resources:
                          requests:
                            memory: 512Mi
                      workerPodCRDs:
                        enabled: true
                - name: worker-pods.yaml
                  content: |
                    apiVersion: config.kio.kasten.io/v1alpha1
                    kind: ActionPodSpec
                    metadata:
                      name: large-volumes
                      namespace: kasten-io
                    spec:
                      options:
                        - podType: "*"
                          resources:
                            requests:
                              cpu: 500m
                              memory: 1Gi
                        - podType: export-volume-to-repository
                          resources:
                            requests:
                              cpu: "2"
                              memory: 4Gi
                    ---
                    apiVersion: config.kio.kasten.io/v1alpha1
                    kind: ActionPodSpecBinding
                    metadata:
                      name: large-volumes
                      namespace: shop
                    spec:
                      actionPodSpecRef:
                        name: large-volumes
                        namespace: kasten-io
            schema:
              type: string
          multipart/form-data:
            schema:
              type: object
              properties:
                files:
                  type: array
                  items:
                    type: string
                    format: binary
                  example: []
                  description: Each file part is a named file. Parts that are no files are options.
              required:
                - files
      responses:
        "200":
          description: The report, also when the verdict is bad. `format` and `Accept` give it in other forms than JSON.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/KastenResourcesReport"
        "400":
          description: The body is empty or unreadable, or an option is wrong.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: The token or the proof is missing or wrong.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: A limit was exceeded. `detail` names it.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "415":
          description: The body has a `Content-Encoding`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "422":
          description: There is nothing to do, or no single result for `format=raw`. With `failOn`, this status carries the report.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "429":
          description: There were too many requests. See `Retry-After`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: Any other problem.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/ssp/merge:
    post:
      operationId: sspMerge
      summary: The values that Helm receives for a Shturval service
      description: Lays ShturvalServicePatches over their ShturvalServiceConfig, and tells where each value comes from, what it overrides, and which patches conflict. `format=text` reads like `git blame`; `format=raw` is a file for `helm -f`.
      tags:
        - ssp
      security:
        - bearer: []
        - {}
      parameters:
        - schema:
            type: string
            description: Only this service. With a site context, the body may then be empty.
          required: false
          description: Only this service. With a site context, the body may then be empty.
          name: service
          in: query
        - schema:
            type: string
            maxLength: 1024
            description: A JSON Pointer or a dotted path. Narrows `provenance` and `conflicts`, and adds `winningOrder`.
          required: false
          description: A JSON Pointer or a dotted path. Narrows `provenance` and `conflicts`, and adds `winningOrder`.
          name: path
          in: query
        - schema:
            type: array
            items:
              type: string
            description: Patches to leave out, to preview a rollback. Adds `changes`.
          required: false
          description: Patches to leave out, to preview a rollback. Adds `changes`.
          name: without
          in: query
        - schema:
            type: string
            maxLength: 1024
            description: "A manifest of the site context, taken as if it had been sent: `Kind/name` or `Kind/namespace/name`."
          required: false
          description: "A manifest of the site context, taken as if it had been sent: `Kind/name` or `Kind/namespace/name`."
          name: manifest
          in: query
        - schema:
            type: number
            enum:
              - 3
              - 4
            description: "The major version of Helm: 4 by default."
          required: false
          description: "The major version of Helm: 4 by default."
          name: helm
          in: query
        - schema:
            type: string
            enum:
              - json
              - yaml
              - text
              - markdown
              - sarif
              - gitlab
              - junit
              - openreports
              - raw
            description: The form of the reply. `raw` is the bare product, such as the patch or the values, for a pipe.
          required: false
          description: The form of the reply. `raw` is the bare product, such as the patch or the values, for a pipe.
          name: format
          in: query
        - schema:
            type: string
            enum:
              - error
              - warning
            description: Answer with status 422 when a finding is at least this severe. The report stays the same.
          required: false
          description: Answer with status 422 when a finding is at least this severe. The report stays the same.
          name: failOn
          in: query
        - schema:
            type: array
            items:
              type: string
            description: Rule ids whose findings are dropped before `ok` is decided.
          required: false
          description: Rule ids whose findings are dropped before `ok` is decided.
          name: ignore
          in: query
        - schema:
            type: boolean
            description: Masks the site context's credentials, and on `/v1/ssp/*` the request's too. On by default for `text` and `markdown`.
          required: false
          description: Masks the site context's credentials, and on `/v1/ssp/*` the request's too. On by default for `text` and `markdown`.
          name: redact
          in: query
        - schema:
            type: string
            maxLength: 1024
            description: The name of a plain body, for the locations of findings.
          required: false
          description: The name of a plain body, for the locations of findings.
          name: filename
          in: query
        - schema:
            type: boolean
            description: "`false` leaves the site context out."
          required: false
          description: "`false` leaves the site context out."
          name: context
          in: query
        - schema:
            type: string
            description: The scope of the site context to use, such as `clusters/prod` or just `prod`. Without it, only its shared files count.
          required: false
          description: The scope of the site context to use, such as `clusters/prod` or just `prod`. Without it, only its shared files count.
          name: scope
          in: query
      requestBody:
        description: Manifests as they are (a YAML stream, JSON objects, a List), an envelope, or a form with files.
        content:
          application/json:
            example:
              files:
                - name: ingress.yaml
                  content: |
                    # The service as the platform ships it.
                    apiVersion: ops.shturval.tech/v1beta2
                    kind: ShturvalServiceConfig
                    metadata:
                      name: ingress
                    spec:
                      mode: auto
                      chart: ingress
                      version: "4.11.0"
                      namespace: ingress
                      reponame: platform
                      customvalues:
                        controller:
                          replicaCount: 1
                          config:
                            proxy-body-size: 8m
                            use-gzip: "true"
                          extraArgs:
                            - --enable-ssl-passthrough
                - name: patches.yaml
                  content: |
                    # The platform made this patch in the cluster.
                    apiVersion: ops.shturval.tech/v1beta2
                    kind: ShturvalServicePatch
                    metadata:
                      name: ingress-system
                      labels:
                        generated-by: cluster-manager
                    spec:
                      shturvalServiceConfigName: ingress
                      patchOrder: 10000
                      customvalues:
                        controller:
                          replicaCount: 2
                    ---
                    # Its replicaCount loses to the system patch.
                    apiVersion: ops.shturval.tech/v1beta2
                    kind: ShturvalServicePatch
                    metadata:
                      name: shop-traffic
                    spec:
                      shturvalServiceConfigName: ingress
                      patchOrder: 100
                      customvalues: |
                        controller:
                          replicaCount: 4
                          config:
                            proxy-body-size: 32m
            schema:
              $ref: "#/components/schemas/SspMergeRequest"
          application/yaml:
            example: |
              files:
                - name: ingress.yaml
                  content: |
                    # The service as the platform ships it.
                    apiVersion: ops.shturval.tech/v1beta2
                    kind: ShturvalServiceConfig
                    metadata:
                      name: ingress
                    spec:
                      mode: auto
                      chart: ingress
                      version: "4.11.0"
                      namespace: ingress
                      reponame: platform
                      customvalues:
                        controller:
                          replicaCount: 1
                          config:
                            proxy-body-size: 8m
                            use-gzip: "true"
                          extraArgs:
                            - --enable-ssl-passthrough
                - name: patches.yaml
                  content: |
                    # The platform made this patch in the cluster.
                    apiVersion: ops.shturval.tech/v1beta2
                    kind: ShturvalServicePatch
                    metadata:
                      name: ingress-system
                      labels:
                        generated-by: cluster-manager
                    spec:
                      shturvalServiceConfigName: ingress
                      patchOrder: 10000
                      customvalues:
                        controller:
                          replicaCount: 2
                    ---
                    # Its replicaCount loses to the system patch.
                    apiVersion: ops.shturval.tech/v1beta2
                    kind: ShturvalServicePatch
                    metadata:
                      name: shop-traffic
                    spec:
                      shturvalServiceConfigName: ingress
                      patchOrder: 100
                      customvalues: |
                        controller:
                          replicaCount: 4
                          config:
                            proxy-body-size: 32m
            schema:
              type: string
          multipart/form-data:
            schema:
              type: object
              properties:
                files:
                  type: array
                  items:
                    type: string
                    format: binary
                  example: []
                  description: Each file part is a named file. Parts that are no files are options.
                previous:
                  type: array
                  items:
                    type: string
                    format: binary
                  example: []
                  description: The manifests as they were. Adds `changes`, and the rules on edits.
              required:
                - files
      responses:
        "200":
          description: The report, also when the verdict is bad. `format` and `Accept` give it in other forms than JSON.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/SspMergeReport"
        "400":
          description: The body is empty or unreadable, or an option is wrong.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: The token or the proof is missing or wrong.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: A limit was exceeded. `detail` names it.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "415":
          description: The body has a `Content-Encoding`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "422":
          description: There is nothing to do, or no single result for `format=raw`. With `failOn`, this status carries the report.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "429":
          description: There were too many requests. See `Retry-After`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: Any other problem.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/ssp/set:
    post:
      operationId: sspSet
      summary: The patch that gives a Shturval service some values
      description: Takes a ShturvalServiceConfig with its patches, and the values that you want. Gives the smallest ShturvalServicePatch that makes them win, and what it changes. `format=raw` is the patch.
      tags:
        - ssp
      security:
        - bearer: []
        - {}
      parameters:
        - schema:
            type: string
            description: The service. With a site context, the body may then be empty.
          required: false
          description: The service. With a site context, the body may then be empty.
          name: service
          in: query
        - schema:
            anyOf:
              - type: string
              - type: array
                items:
                  type: string
            description: "Values as for Helm's `--set`: `a.b=1,c=x`. It may be repeated, and beats `values`."
          required: false
          description: "Values as for Helm's `--set`: `a.b=1,c=x`. It may be repeated, and beats `values`."
          name: set
          in: query
        - schema:
            type: string
            description: "The name of the patch: `<service>-settings` by default. A patch of that name is updated."
          required: false
          description: "The name of the patch: `<service>-settings` by default. A patch of that name is updated."
          name: name
          in: query
        - schema:
            type: number
            enum:
              - 3
              - 4
            description: "The major version of Helm: 4 by default."
          required: false
          description: "The major version of Helm: 4 by default."
          name: helm
          in: query
        - schema:
            type: string
            enum:
              - json
              - yaml
              - text
              - markdown
              - sarif
              - gitlab
              - junit
              - openreports
              - raw
            description: The form of the reply. `raw` is the bare product, such as the patch or the values, for a pipe.
          required: false
          description: The form of the reply. `raw` is the bare product, such as the patch or the values, for a pipe.
          name: format
          in: query
        - schema:
            type: string
            enum:
              - error
              - warning
            description: Answer with status 422 when a finding is at least this severe. The report stays the same.
          required: false
          description: Answer with status 422 when a finding is at least this severe. The report stays the same.
          name: failOn
          in: query
        - schema:
            type: array
            items:
              type: string
            description: Rule ids whose findings are dropped before `ok` is decided.
          required: false
          description: Rule ids whose findings are dropped before `ok` is decided.
          name: ignore
          in: query
        - schema:
            type: boolean
            description: Masks the site context's credentials, and on `/v1/ssp/*` the request's too. On by default for `text` and `markdown`.
          required: false
          description: Masks the site context's credentials, and on `/v1/ssp/*` the request's too. On by default for `text` and `markdown`.
          name: redact
          in: query
        - schema:
            type: string
            maxLength: 1024
            description: The name of a plain body, for the locations of findings.
          required: false
          description: The name of a plain body, for the locations of findings.
          name: filename
          in: query
        - schema:
            type: boolean
            description: "`false` leaves the site context out."
          required: false
          description: "`false` leaves the site context out."
          name: context
          in: query
        - schema:
            type: string
            description: The scope of the site context to use, such as `clusters/prod` or just `prod`. Without it, only its shared files count.
          required: false
          description: The scope of the site context to use, such as `clusters/prod` or just `prod`. Without it, only its shared files count.
          name: scope
          in: query
      requestBody:
        description: Manifests as they are (a YAML stream, JSON objects, a List), an envelope, or a form with files.
        content:
          application/json:
            example:
              service: ingress
              set: controller.replicaCount=4
              files:
                - name: ingress.yaml
                  content: |
                    # The service as the platform ships it.
                    apiVersion: ops.shturval.tech/v1beta2
                    kind: ShturvalServiceConfig
                    metadata:
                      name: ingress
                    spec:
                      mode: auto
                      chart: ingress
                      version: "4.11.0"
                      namespace: ingress
                      reponame: platform
                      customvalues:
                        controller:
                          replicaCount: 1
                          config:
                            proxy-body-size: 8m
                            use-gzip: "true"
                          extraArgs:
                            - --enable-ssl-passthrough
                - name: patches.yaml
                  content: |
                    # The platform made this patch in the cluster.
                    apiVersion: ops.shturval.tech/v1beta2
                    kind: ShturvalServicePatch
                    metadata:
                      name: ingress-system
                      labels:
                        generated-by: cluster-manager
                    spec:
                      shturvalServiceConfigName: ingress
                      patchOrder: 10000
                      customvalues:
                        controller:
                          replicaCount: 2
                    ---
                    # Its replicaCount loses to the system patch.
                    apiVersion: ops.shturval.tech/v1beta2
                    kind: ShturvalServicePatch
                    metadata:
                      name: shop-traffic
                    spec:
                      shturvalServiceConfigName: ingress
                      patchOrder: 100
                      customvalues: |
                        controller:
                          replicaCount: 4
                          config:
                            proxy-body-size: 32m
            schema:
              $ref: "#/components/schemas/SspSetRequest"
          application/yaml:
            example: |
              service: ingress
              set: controller.replicaCount=4
              files:
                - name: ingress.yaml
                  content: |
                    # The service as the platform ships it.
                    apiVersion: ops.shturval.tech/v1beta2
                    kind: ShturvalServiceConfig
                    metadata:
                      name: ingress
                    spec:
                      mode: auto
                      chart: ingress
                      version: "4.11.0"
                      namespace: ingress
                      reponame: platform
                      customvalues:
                        controller:
                          replicaCount: 1
                          config:
                            proxy-body-size: 8m
                            use-gzip: "true"
                          extraArgs:
                            - --enable-ssl-passthrough
                - name: patches.yaml
                  content: |
                    # The platform made this patch in the cluster.
                    apiVersion: ops.shturval.tech/v1beta2
                    kind: ShturvalServicePatch
                    metadata:
                      name: ingress-system
                      labels:
                        generated-by: cluster-manager
                    spec:
                      shturvalServiceConfigName: ingress
                      patchOrder: 10000
                      customvalues:
                        controller:
                          replicaCount: 2
                    ---
                    # Its replicaCount loses to the system patch.
                    apiVersion: ops.shturval.tech/v1beta2
                    kind: ShturvalServicePatch
                    metadata:
                      name: shop-traffic
                    spec:
                      shturvalServiceConfigName: ingress
                      patchOrder: 100
                      customvalues: |
                        controller:
                          replicaCount: 4
                          config:
                            proxy-body-size: 32m
            schema:
              type: string
          multipart/form-data:
            schema:
              type: object
              properties:
                files:
                  type: array
                  items:
                    type: string
                    format: binary
                  example: []
                  description: Each file part is a named file. Parts that are no files are options.
              required:
                - files
      responses:
        "200":
          description: The report, also when the verdict is bad. `format` and `Accept` give it in other forms than JSON.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/SspSetReport"
        "400":
          description: The body is empty or unreadable, or an option is wrong.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: The token or the proof is missing or wrong.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: A limit was exceeded. `detail` names it.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "415":
          description: The body has a `Content-Encoding`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "422":
          description: There is nothing to do, or no single result for `format=raw`. With `failOn`, this status carries the report.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "429":
          description: There were too many requests. See `Retry-After`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: Any other problem.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/ssp/extract:
    post:
      operationId: sspExtract
      summary: Move direct edits of a Shturval service config into a patch
      description: Takes the edited ShturvalServiceConfig with its patches, and in `previous` the config as it was shipped. Gives the smallest ShturvalServicePatch that, over the shipped config, gives the edited values.
      tags:
        - ssp
      security:
        - bearer: []
        - {}
      parameters:
        - schema:
            type: string
            description: Only this service.
          required: false
          description: Only this service.
          name: service
          in: query
        - schema:
            type: string
            description: "The name of the patch: `<service>-edits` by default."
          required: false
          description: "The name of the patch: `<service>-edits` by default."
          name: name
          in: query
        - schema:
            type: integer
            description: By default above 10000, and above every patch in the input.
          required: false
          description: By default above 10000, and above every patch in the input.
          name: patchOrder
          in: query
        - schema:
            type: string
            enum:
              - json
              - yaml
              - text
              - markdown
              - sarif
              - gitlab
              - junit
              - openreports
              - raw
            description: The form of the reply. `raw` is the bare product, such as the patch or the values, for a pipe.
          required: false
          description: The form of the reply. `raw` is the bare product, such as the patch or the values, for a pipe.
          name: format
          in: query
        - schema:
            type: string
            enum:
              - error
              - warning
            description: Answer with status 422 when a finding is at least this severe. The report stays the same.
          required: false
          description: Answer with status 422 when a finding is at least this severe. The report stays the same.
          name: failOn
          in: query
        - schema:
            type: array
            items:
              type: string
            description: Rule ids whose findings are dropped before `ok` is decided.
          required: false
          description: Rule ids whose findings are dropped before `ok` is decided.
          name: ignore
          in: query
        - schema:
            type: boolean
            description: Masks the site context's credentials, and on `/v1/ssp/*` the request's too. On by default for `text` and `markdown`.
          required: false
          description: Masks the site context's credentials, and on `/v1/ssp/*` the request's too. On by default for `text` and `markdown`.
          name: redact
          in: query
        - schema:
            type: string
            maxLength: 1024
            description: The name of a plain body, for the locations of findings.
          required: false
          description: The name of a plain body, for the locations of findings.
          name: filename
          in: query
        - schema:
            type: boolean
            description: "`false` leaves the site context out."
          required: false
          description: "`false` leaves the site context out."
          name: context
          in: query
        - schema:
            type: string
            description: The scope of the site context to use, such as `clusters/prod` or just `prod`. Without it, only its shared files count.
          required: false
          description: The scope of the site context to use, such as `clusters/prod` or just `prod`. Without it, only its shared files count.
          name: scope
          in: query
      requestBody:
        description: Manifests as they are (a YAML stream, JSON objects, a List), an envelope, or a form with files.
        content:
          application/json:
            example:
              files:
                - name: ingress-edited.yaml
                  content: |
                    # The same service, after someone edited its values in the web interface.
                    apiVersion: ops.shturval.tech/v1beta2
                    kind: ShturvalServiceConfig
                    metadata:
                      name: ingress
                    spec:
                      mode: auto
                      chart: ingress
                      version: "4.11.0"
                      namespace: ingress
                      reponame: platform
                      customvalues:
                        controller:
                          replicaCount: 1
                          minReadySeconds: 10
                          config:
                            proxy-body-size: 64m
                            use-gzip: "true"
                          extraArgs:
                            - --enable-ssl-passthrough
              previous:
                - name: ingress.yaml
                  content: |
                    # The service as the platform ships it.
                    apiVersion: ops.shturval.tech/v1beta2
                    kind: ShturvalServiceConfig
                    metadata:
                      name: ingress
                    spec:
                      mode: auto
                      chart: ingress
                      version: "4.11.0"
                      namespace: ingress
                      reponame: platform
                      customvalues:
                        controller:
                          replicaCount: 1
                          config:
                            proxy-body-size: 8m
                            use-gzip: "true"
                          extraArgs:
                            - --enable-ssl-passthrough
            schema:
              $ref: "#/components/schemas/SspExtractRequest"
          application/yaml:
            example: |
              files:
                - name: ingress-edited.yaml
                  content: |
                    # The same service, after someone edited its values in the web interface.
                    apiVersion: ops.shturval.tech/v1beta2
                    kind: ShturvalServiceConfig
                    metadata:
                      name: ingress
                    spec:
                      mode: auto
                      chart: ingress
                      version: "4.11.0"
                      namespace: ingress
                      reponame: platform
                      customvalues:
                        controller:
                          replicaCount: 1
                          minReadySeconds: 10
                          config:
                            proxy-body-size: 64m
                            use-gzip: "true"
                          extraArgs:
                            - --enable-ssl-passthrough
              previous:
                - name: ingress.yaml
                  content: |
                    # The service as the platform ships it.
                    apiVersion: ops.shturval.tech/v1beta2
                    kind: ShturvalServiceConfig
                    metadata:
                      name: ingress
                    spec:
                      mode: auto
                      chart: ingress
                      version: "4.11.0"
                      namespace: ingress
                      reponame: platform
                      customvalues:
                        controller:
                          replicaCount: 1
                          config:
                            proxy-body-size: 8m
                            use-gzip: "true"
                          extraArgs:
                            - --enable-ssl-passthrough
            schema:
              type: string
          multipart/form-data:
            schema:
              type: object
              properties:
                files:
                  type: array
                  items:
                    type: string
                    format: binary
                  example: []
                  description: Each file part is a named file. Parts that are no files are options.
                previous:
                  type: array
                  items:
                    type: string
                    format: binary
                  example: []
                  description: The ShturvalServiceConfig as it was shipped. Required.
              required:
                - files
      responses:
        "200":
          description: The report, also when the verdict is bad. `format` and `Accept` give it in other forms than JSON.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/SspExtractReport"
        "400":
          description: The body is empty or unreadable, or an option is wrong.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: The token or the proof is missing or wrong.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: A limit was exceeded. `detail` names it.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "415":
          description: The body has a `Content-Encoding`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "422":
          description: There is nothing to do, or no single result for `format=raw`. With `failOn`, this status carries the report.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "429":
          description: There were too many requests. See `Retry-After`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: Any other problem.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/memcached/validate:
    post:
      operationId: memcachedValidate
      summary: Judge Memcached instances against their classes
      description: Takes Deckhouse's Memcached instances, their MemcachedClasses, or both. It runs the operator's four checks (sizing, overrides, topology and CEL rules) and gives its exact messages. A valid instance comes with what would run; any other with a patch to the nearest deployable one, and the classes that would accept it. The module's `default` class is built in.
      tags:
        - memcached
      security:
        - bearer: []
        - {}
      parameters:
        - schema:
            type: string
            minLength: 1
            description: Judge every instance against this class instead of its own, and add a `switchPatch` for each.
          required: false
          description: Judge every instance against this class instead of its own, and add a `switchPatch` for each.
          name: class
          in: query
        - schema:
            type: string
            maxLength: 1024
            description: "A manifest of the site context, taken as if it had been sent: `Kind/name` or `Kind/namespace/name`."
          required: false
          description: "A manifest of the site context, taken as if it had been sent: `Kind/name` or `Kind/namespace/name`."
          name: manifest
          in: query
        - schema:
            type: string
            enum:
              - json
              - yaml
              - text
              - markdown
              - sarif
              - gitlab
              - junit
              - openreports
              - raw
            description: The form of the reply. `raw` is the bare product, such as the patch or the values, for a pipe.
          required: false
          description: The form of the reply. `raw` is the bare product, such as the patch or the values, for a pipe.
          name: format
          in: query
        - schema:
            type: string
            enum:
              - error
              - warning
            description: Answer with status 422 when a finding is at least this severe. The report stays the same.
          required: false
          description: Answer with status 422 when a finding is at least this severe. The report stays the same.
          name: failOn
          in: query
        - schema:
            type: array
            items:
              type: string
            description: Rule ids whose findings are dropped before `ok` is decided.
          required: false
          description: Rule ids whose findings are dropped before `ok` is decided.
          name: ignore
          in: query
        - schema:
            type: boolean
            description: Masks the site context's credentials, and on `/v1/ssp/*` the request's too. On by default for `text` and `markdown`.
          required: false
          description: Masks the site context's credentials, and on `/v1/ssp/*` the request's too. On by default for `text` and `markdown`.
          name: redact
          in: query
        - schema:
            type: string
            maxLength: 1024
            description: The name of a plain body, for the locations of findings.
          required: false
          description: The name of a plain body, for the locations of findings.
          name: filename
          in: query
        - schema:
            type: boolean
            description: "`false` leaves the site context out."
          required: false
          description: "`false` leaves the site context out."
          name: context
          in: query
        - schema:
            type: string
            description: The scope of the site context to use, such as `clusters/prod` or just `prod`. Without it, only its shared files count.
          required: false
          description: The scope of the site context to use, such as `clusters/prod` or just `prod`. Without it, only its shared files count.
          name: scope
          in: query
      requestBody:
        description: Manifests as they are (a YAML stream, JSON objects, a List), an envelope, or a form with files.
        content:
          application/json:
            example:
              files:
                - name: class.yaml
                  content: |
                    apiVersion: managed-services.deckhouse.io/v1alpha2
                    kind: MemcachedClass
                    metadata:
                      name: standard
                    spec:
                      sizingPolicies:
                        - cores: { min: 1, max: 2 }
                          memory: { min: 256Mi, max: 2Gi, step: 256Mi }
                          coreFraction: ["10%", "25%", "50%"]
                        - cores: { min: 3, max: 8 }
                          memory: { min: 2Gi, max: 16Gi, step: 1Gi }
                          coreFraction: ["50%", "100%"]
                      topology:
                        allowedTopologies: [TransZonal, Ignored]
                        defaultTopology: TransZonal
                        allowedZones: [north, east, south]
                      configuration: { threads: 4, maxConnections: 2048, maxItemSize: 1Mi, slabMinSize: Medium, lockMemory: false }
                      overridableConfiguration: [maxItemSize, slabMinSize]
                      nodeSelector: { pool: cache }
                      validations:
                        - message: an item may take half of the memory at most
                          rule: configuration.maxItemSize <= instance.memory.size / 2
                        - message: maxItemSize must be a positive multiple of 512Ki
                          rule: configuration.maxItemSize > 0 && configuration.maxItemSize % 524288 == 0
                - name: instance.yaml
                  content: |
                    apiVersion: managed-services.deckhouse.io/v1alpha2
                    kind: Memcached
                    metadata:
                      name: sessions
                      namespace: shop
                    spec:
                      memcachedClassName: standard
                      type: Group
                      group:
                        size: 3
                      instance:
                        cpu:
                          cores: 2
                          coreFraction: "25%"
                        memory:
                          size: 3Gi
                      configuration:
                        maxItemSize: 512k
                        lockMemory: true
            schema:
              $ref: "#/components/schemas/MemcachedValidateRequest"
          application/yaml:
            example: |
              files:
                - name: class.yaml
                  content: |
                    apiVersion: managed-services.deckhouse.io/v1alpha2
                    kind: MemcachedClass
                    metadata:
                      name: standard
                    spec:
                      sizingPolicies:
                        - cores: { min: 1, max: 2 }
                          memory: { min: 256Mi, max: 2Gi, step: 256Mi }
                          coreFraction: ["10%", "25%", "50%"]
                        - cores: { min: 3, max: 8 }
                          memory: { min: 2Gi, max: 16Gi, step: 1Gi }
                          coreFraction: ["50%", "100%"]
                      topology:
                        allowedTopologies: [TransZonal, Ignored]
                        defaultTopology: TransZonal
                        allowedZones: [north, east, south]
                      configuration: { threads: 4, maxConnections: 2048, maxItemSize: 1Mi, slabMinSize: Medium, lockMemory: false }
                      overridableConfiguration: [maxItemSize, slabMinSize]
                      nodeSelector: { pool: cache }
                      validations:
                        - message: an item may take half of the memory at most
                          rule: configuration.maxItemSize <= instance.memory.size / 2
                        - message: maxItemSize must be a positive multiple of 512Ki
                          rule: configuration.maxItemSize > 0 && configuration.maxItemSize % 524288 == 0
                - name: instance.yaml
                  content: |
                    apiVersion: managed-services.deckhouse.io/v1alpha2
                    kind: Memcached
                    metadata:
                      name: sessions
                      namespace: shop
                    spec:
                      memcachedClassName: standard
                      type: Group
                      group:
                        size: 3
                      instance:
                        cpu:
                          cores: 2
                          coreFraction: "25%"
                        memory:
                          size: 3Gi
                      configuration:
                        maxItemSize: 512k
                        lockMemory: true
            schema:
              type: string
          multipart/form-data:
            schema:
              type: object
              properties:
                files:
                  type: array
                  items:
                    type: string
                    format: binary
                  example: []
                  description: Each file part is a named file. Parts that are no files are options.
                previous:
                  type: array
                  items:
                    type: string
                    format: binary
                  example: []
                  description: The manifests as they were, to catch a changed class or a removed one that is in use.
              required:
                - files
      responses:
        "200":
          description: The report, also when the verdict is bad. `format` and `Accept` give it in other forms than JSON.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/MemcachedValidateReport"
        "400":
          description: The body is empty or unreadable, or an option is wrong.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: The token or the proof is missing or wrong.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: A limit was exceeded. `detail` names it.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "415":
          description: The body has a `Content-Encoding`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "422":
          description: There is nothing to do, or no single result for `format=raw`. With `failOn`, this status carries the report.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "429":
          description: There were too many requests. See `Retry-After`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: Any other problem.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/memcached/options:
    post:
      operationId: memcachedOptions
      summary: List what each MemcachedClass allows
      description: "Gives what a portal needs to draw a form: sizes, topologies, overridable settings, rules and a JSON Schema. It covers the classes that were sent, the site context's and the built-in `default`, so it needs no body. A class that has errors gets findings and no result."
      tags:
        - memcached
      security:
        - bearer: []
        - {}
      parameters:
        - schema:
            type: string
            minLength: 1
            description: Only the class of this name.
          required: false
          description: Only the class of this name.
          name: class
          in: query
        - schema:
            type: string
            enum:
              - json
              - yaml
              - text
              - markdown
              - sarif
              - gitlab
              - junit
              - openreports
              - raw
            description: The form of the reply. `raw` is the bare product, such as the patch or the values, for a pipe.
          required: false
          description: The form of the reply. `raw` is the bare product, such as the patch or the values, for a pipe.
          name: format
          in: query
        - schema:
            type: string
            enum:
              - error
              - warning
            description: Answer with status 422 when a finding is at least this severe. The report stays the same.
          required: false
          description: Answer with status 422 when a finding is at least this severe. The report stays the same.
          name: failOn
          in: query
        - schema:
            type: array
            items:
              type: string
            description: Rule ids whose findings are dropped before `ok` is decided.
          required: false
          description: Rule ids whose findings are dropped before `ok` is decided.
          name: ignore
          in: query
        - schema:
            type: boolean
            description: Masks the site context's credentials, and on `/v1/ssp/*` the request's too. On by default for `text` and `markdown`.
          required: false
          description: Masks the site context's credentials, and on `/v1/ssp/*` the request's too. On by default for `text` and `markdown`.
          name: redact
          in: query
        - schema:
            type: string
            maxLength: 1024
            description: The name of a plain body, for the locations of findings.
          required: false
          description: The name of a plain body, for the locations of findings.
          name: filename
          in: query
        - schema:
            type: boolean
            description: "`false` leaves the site context out."
          required: false
          description: "`false` leaves the site context out."
          name: context
          in: query
        - schema:
            type: string
            description: The scope of the site context to use, such as `clusters/prod` or just `prod`. Without it, only its shared files count.
          required: false
          description: The scope of the site context to use, such as `clusters/prod` or just `prod`. Without it, only its shared files count.
          name: scope
          in: query
      requestBody:
        description: Manifests as they are (a YAML stream, JSON objects, a List), an envelope, or a form with files.
        content:
          application/json:
            example:
              class: standard
              given:
                instance:
                  cpu:
                    cores: 2
              files:
                - name: class.yaml
                  content: |
                    apiVersion: managed-services.deckhouse.io/v1alpha2
                    kind: MemcachedClass
                    metadata:
                      name: standard
                    spec:
                      sizingPolicies:
                        - cores: { min: 1, max: 2 }
                          memory: { min: 256Mi, max: 2Gi, step: 256Mi }
                          coreFraction: ["10%", "25%", "50%"]
                        - cores: { min: 3, max: 8 }
                          memory: { min: 2Gi, max: 16Gi, step: 1Gi }
                          coreFraction: ["50%", "100%"]
                      topology:
                        allowedTopologies: [TransZonal, Ignored]
                        defaultTopology: TransZonal
                        allowedZones: [north, east, south]
                      configuration: { threads: 4, maxConnections: 2048, maxItemSize: 1Mi, slabMinSize: Medium, lockMemory: false }
                      overridableConfiguration: [maxItemSize, slabMinSize]
                      nodeSelector: { pool: cache }
                      validations:
                        - message: an item may take half of the memory at most
                          rule: configuration.maxItemSize <= instance.memory.size / 2
                        - message: maxItemSize must be a positive multiple of 512Ki
                          rule: configuration.maxItemSize > 0 && configuration.maxItemSize % 524288 == 0
            schema:
              $ref: "#/components/schemas/MemcachedOptionsRequest"
          application/yaml:
            example: |
              class: standard
              given:
                instance:
                  cpu:
                    cores: 2
              files:
                - name: class.yaml
                  content: |
                    apiVersion: managed-services.deckhouse.io/v1alpha2
                    kind: MemcachedClass
                    metadata:
                      name: standard
                    spec:
                      sizingPolicies:
                        - cores: { min: 1, max: 2 }
                          memory: { min: 256Mi, max: 2Gi, step: 256Mi }
                          coreFraction: ["10%", "25%", "50%"]
                        - cores: { min: 3, max: 8 }
                          memory: { min: 2Gi, max: 16Gi, step: 1Gi }
                          coreFraction: ["50%", "100%"]
                      topology:
                        allowedTopologies: [TransZonal, Ignored]
                        defaultTopology: TransZonal
                        allowedZones: [north, east, south]
                      configuration: { threads: 4, maxConnections: 2048, maxItemSize: 1Mi, slabMinSize: Medium, lockMemory: false }
                      overridableConfiguration: [maxItemSize, slabMinSize]
                      nodeSelector: { pool: cache }
                      validations:
                        - message: an item may take half of the memory at most
                          rule: configuration.maxItemSize <= instance.memory.size / 2
                        - message: maxItemSize must be a positive multiple of 512Ki
                          rule: configuration.maxItemSize > 0 && configuration.maxItemSize % 524288 == 0
            schema:
              type: string
          multipart/form-data:
            schema:
              type: object
              properties:
                files:
                  type: array
                  items:
                    type: string
                    format: binary
                  example: []
                  description: Each file part is a named file. Parts that are no files are options.
              required:
                - files
      responses:
        "200":
          description: The report, also when the verdict is bad. `format` and `Accept` give it in other forms than JSON.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/MemcachedOptionsReport"
        "400":
          description: The body is empty or unreadable, or an option is wrong.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: The token or the proof is missing or wrong.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: A limit was exceeded. `detail` names it.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "415":
          description: The body has a `Content-Encoding`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "422":
          description: There is nothing to do, or no single result for `format=raw`. With `failOn`, this status carries the report.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "429":
          description: There were too many requests. See `Retry-After`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: Any other problem.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/cluster-profiles/check:
    post:
      operationId: clusterProfilesCheck
      summary: Check whether a ClusterProfile will be ready
      description: Takes Shturval ClusterProfiles and their Secrets, and optionally ClusterRoles, CRDs, the default profile and the config and patches of `shturval-cluster-manager`. Gives for each profile its status, the objects that it creates, and the role that would end its denials. `format=raw` is that role, also when the report is not ok.
      tags:
        - cluster-profiles
      security:
        - bearer: []
        - {}
      parameters:
        - schema:
            type: string
            description: The name of the only profile to check. It may be in the site context.
          required: false
          description: The name of the only profile to check. It may be in the site context.
          name: profile
          in: query
        - schema:
            type: string
            description: The name of the new cluster, for `{{ .ClusterName }}`. Without it, `cluster-name` stands in.
          required: false
          description: The name of the new cluster, for `{{ .ClusterName }}`. Without it, `cluster-name` stands in.
          name: clusterName
          in: query
        - schema:
            type: string
            enum:
              - Strict
              - Warn
            description: Whether a field that the schema lacks is an error, as it is for kubectl, or a warning. Strict by default.
          required: false
          description: Whether a field that the schema lacks is an error, as it is for kubectl, or a warning. Strict by default.
          name: fieldValidation
          in: query
        - schema:
            type: array
            items:
              type: string
              enum:
                - manifests
            description: "`manifests` adds each object's rendered manifest, and so shows the values of the Secrets sent."
          required: false
          description: "`manifests` adds each object's rendered manifest, and so shows the values of the Secrets sent."
          name: include
          in: query
        - schema:
            type: string
            enum:
              - json
              - yaml
              - text
              - markdown
              - sarif
              - gitlab
              - junit
              - openreports
              - raw
            description: The form of the reply. `raw` is the bare product, such as the patch or the values, for a pipe.
          required: false
          description: The form of the reply. `raw` is the bare product, such as the patch or the values, for a pipe.
          name: format
          in: query
        - schema:
            type: string
            enum:
              - error
              - warning
            description: Answer with status 422 when a finding is at least this severe. The report stays the same.
          required: false
          description: Answer with status 422 when a finding is at least this severe. The report stays the same.
          name: failOn
          in: query
        - schema:
            type: array
            items:
              type: string
            description: Rule ids whose findings are dropped before `ok` is decided.
          required: false
          description: Rule ids whose findings are dropped before `ok` is decided.
          name: ignore
          in: query
        - schema:
            type: boolean
            description: Masks the site context's credentials, and on `/v1/ssp/*` the request's too. On by default for `text` and `markdown`.
          required: false
          description: Masks the site context's credentials, and on `/v1/ssp/*` the request's too. On by default for `text` and `markdown`.
          name: redact
          in: query
        - schema:
            type: string
            maxLength: 1024
            description: The name of a plain body, for the locations of findings.
          required: false
          description: The name of a plain body, for the locations of findings.
          name: filename
          in: query
        - schema:
            type: boolean
            description: "`false` leaves the site context out."
          required: false
          description: "`false` leaves the site context out."
          name: context
          in: query
        - schema:
            type: string
            description: The scope of the site context to use, such as `clusters/prod` or just `prod`. Without it, only its shared files count.
          required: false
          description: The scope of the site context to use, such as `clusters/prod` or just `prod`. Without it, only its shared files count.
          name: scope
          in: query
      requestBody:
        description: Manifests as they are (a YAML stream, JSON objects, a List), an envelope, or a form with files.
        content:
          application/json:
            example:
              clusterName: kazan
              files:
                - name: edge.yaml
                  content: |
                    apiVersion: cluster.shturval.tech/v1beta1
                    kind: ClusterProfile
                    metadata:
                      name: edge
                      namespace: kube-system
                    spec:
                      customManifests:
                        - deployPhase: postsscdeploy
                          clientManifestsSelector:
                            matchLabels:
                              cluster.shturval.tech/profile: client-edge
                          platformManifestsSelector:
                            matchLabels:
                              cluster.shturval.tech/profile: platform-edge
                    ---
                    apiVersion: v1
                    kind: Secret
                    type: Opaque
                    metadata:
                      name: edge-apps
                      namespace: kube-system
                      labels:
                        cluster.shturval.tech/manifest: profile
                        cluster.shturval.tech/profile: client-edge
                    stringData:
                      apps.yaml: |
                        apiVersion: v1
                        kind: Namespace
                        metadata:
                          name: tills
                        ---
                        apiVersion: v1
                        kind: ConfigMap
                        metadata:
                          name: site
                          namespace: tills
                        data:
                          cluster: {{ .ClusterName }}
                    ---
                    apiVersion: v1
                    kind: Secret
                    type: Opaque
                    metadata:
                      name: edge-backup
                      namespace: kube-system
                      labels:
                        cluster.shturval.tech/manifest: profile
                        cluster.shturval.tech/profile: platform-edge
                    stringData:
                      backup.yaml: |
                        apiVersion: v1
                        kind: ConfigMap
                        metadata:
                          name: {{ .ClusterName }}-backup
                        data:
                          schedule: nightly
                        ---
                        # The cluster manager may not create this without a further role.
                        apiVersion: v1
                        kind: ServiceAccount
                        metadata:
                          name: {{ .ClusterName }}-backup
            schema:
              $ref: "#/components/schemas/ClusterProfilesCheckRequest"
          application/yaml:
            example: |
              clusterName: kazan
              files:
                - name: edge.yaml
                  content: |
                    apiVersion: cluster.shturval.tech/v1beta1
                    kind: ClusterProfile
                    metadata:
                      name: edge
                      namespace: kube-system
                    spec:
                      customManifests:
                        - deployPhase: postsscdeploy
                          clientManifestsSelector:
                            matchLabels:
                              cluster.shturval.tech/profile: client-edge
                          platformManifestsSelector:
                            matchLabels:
                              cluster.shturval.tech/profile: platform-edge
                    ---
                    apiVersion: v1
                    kind: Secret
                    type: Opaque
                    metadata:
                      name: edge-apps
                      namespace: kube-system
                      labels:
                        cluster.shturval.tech/manifest: profile
                        cluster.shturval.tech/profile: client-edge
                    stringData:
                      apps.yaml: |
                        apiVersion: v1
                        kind: Namespace
                        metadata:
                          name: tills
                        ---
                        apiVersion: v1
                        kind: ConfigMap
                        metadata:
                          name: site
                          namespace: tills
                        data:
                          cluster: {{ .ClusterName }}
                    ---
                    apiVersion: v1
                    kind: Secret
                    type: Opaque
                    metadata:
                      name: edge-backup
                      namespace: kube-system
                      labels:
                        cluster.shturval.tech/manifest: profile
                        cluster.shturval.tech/profile: platform-edge
                    stringData:
                      backup.yaml: |
                        apiVersion: v1
                        kind: ConfigMap
                        metadata:
                          name: {{ .ClusterName }}-backup
                        data:
                          schedule: nightly
                        ---
                        # The cluster manager may not create this without a further role.
                        apiVersion: v1
                        kind: ServiceAccount
                        metadata:
                          name: {{ .ClusterName }}-backup
            schema:
              type: string
          multipart/form-data:
            schema:
              type: object
              properties:
                files:
                  type: array
                  items:
                    type: string
                    format: binary
                  example: []
                  description: Each file part is a named file. Parts that are no files are options.
              required:
                - files
      responses:
        "200":
          description: The report, also when the verdict is bad. `format` and `Accept` give it in other forms than JSON.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ClusterProfilesCheckReport"
        "400":
          description: The body is empty or unreadable, or an option is wrong.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: The token or the proof is missing or wrong.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: A limit was exceeded. `detail` names it.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "415":
          description: The body has a `Content-Encoding`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "422":
          description: There is nothing to do, or no single result for `format=raw`. With `failOn`, this status carries the report.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "429":
          description: There were too many requests. See `Retry-After`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: Any other problem.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/cluster-profiles/build:
    post:
      operationId: clusterProfilesBuild
      summary: Build a ClusterProfile and its Secrets from manifests
      description: "Does what the platform's form does: it puts the manifests of each side into a labelled Secret, and makes the profile that selects them. The findings are those of `/v1/cluster-profiles/check` on what was built. `format=raw` is the manifests as a YAML stream, for `kubectl apply`."
      tags:
        - cluster-profiles
      security:
        - bearer: []
        - {}
      parameters:
        - schema:
            type: string
            description: Required. The name of the profile.
          required: false
          description: Required. The name of the profile.
          name: name
          in: query
        - schema:
            type: string
            enum:
              - client
              - platform
            description: Where plain manifests in the body go. The default is `client`.
          required: false
          description: Where plain manifests in the body go. The default is `client`.
          name: side
          in: query
        - schema:
            type: string
            description: When the manifests are deployed. The default is `postsscdeploy`.
          required: false
          description: When the manifests are deployed. The default is `postsscdeploy`.
          name: deployPhase
          in: query
        - schema:
            type: string
            description: The name of the new cluster, for `{{ .ClusterName }}`. Without it, `cluster-name` stands in.
          required: false
          description: The name of the new cluster, for `{{ .ClusterName }}`. Without it, `cluster-name` stands in.
          name: clusterName
          in: query
        - schema:
            type: string
            enum:
              - Strict
              - Warn
            description: Whether a field that the schema lacks is an error, as it is for kubectl, or a warning. Strict by default.
          required: false
          description: Whether a field that the schema lacks is an error, as it is for kubectl, or a warning. Strict by default.
          name: fieldValidation
          in: query
        - schema:
            type: string
            enum:
              - json
              - yaml
              - text
              - markdown
              - sarif
              - gitlab
              - junit
              - openreports
              - raw
            description: The form of the reply. `raw` is the bare product, such as the patch or the values, for a pipe.
          required: false
          description: The form of the reply. `raw` is the bare product, such as the patch or the values, for a pipe.
          name: format
          in: query
        - schema:
            type: string
            enum:
              - error
              - warning
            description: Answer with status 422 when a finding is at least this severe. The report stays the same.
          required: false
          description: Answer with status 422 when a finding is at least this severe. The report stays the same.
          name: failOn
          in: query
        - schema:
            type: array
            items:
              type: string
            description: Rule ids whose findings are dropped before `ok` is decided.
          required: false
          description: Rule ids whose findings are dropped before `ok` is decided.
          name: ignore
          in: query
        - schema:
            type: boolean
            description: Masks the site context's credentials, and on `/v1/ssp/*` the request's too. On by default for `text` and `markdown`.
          required: false
          description: Masks the site context's credentials, and on `/v1/ssp/*` the request's too. On by default for `text` and `markdown`.
          name: redact
          in: query
        - schema:
            type: string
            maxLength: 1024
            description: The name of a plain body, for the locations of findings.
          required: false
          description: The name of a plain body, for the locations of findings.
          name: filename
          in: query
        - schema:
            type: boolean
            description: "`false` leaves the site context out."
          required: false
          description: "`false` leaves the site context out."
          name: context
          in: query
        - schema:
            type: string
            description: The scope of the site context to use, such as `clusters/prod` or just `prod`. Without it, only its shared files count.
          required: false
          description: The scope of the site context to use, such as `clusters/prod` or just `prod`. Without it, only its shared files count.
          name: scope
          in: query
      requestBody:
        description: Manifests as they are (a YAML stream, JSON objects, a List), an envelope, or a form with files.
        content:
          application/json:
            example:
              name: team
              spec:
                timeZone: Asia/Omsk
              files:
                - name: team-namespace.yaml
                  content: |
                    # Every new cluster gets a namespace for its team, with a quota.
                    apiVersion: v1
                    kind: Namespace
                    metadata:
                      name: {{ .ClusterName }}-team
                    ---
                    apiVersion: v1
                    kind: ResourceQuota
                    metadata:
                      name: team
                      namespace: {{ .ClusterName }}-team
                    spec:
                      hard:
                        pods: "50"
            schema:
              $ref: "#/components/schemas/ClusterProfilesBuildRequest"
          application/yaml:
            example: |
              name: team
              spec:
                timeZone: Asia/Omsk
              files:
                - name: team-namespace.yaml
                  content: |
                    # Every new cluster gets a namespace for its team, with a quota.
                    apiVersion: v1
                    kind: Namespace
                    metadata:
                      name: {{ .ClusterName }}-team
                    ---
                    apiVersion: v1
                    kind: ResourceQuota
                    metadata:
                      name: team
                      namespace: {{ .ClusterName }}-team
                    spec:
                      hard:
                        pods: "50"
            schema:
              type: string
          multipart/form-data:
            schema:
              type: object
              properties:
                files:
                  type: array
                  items:
                    type: string
                    format: binary
                  example: []
                  description: Each file part is a named file. Parts that are no files are options.
                client:
                  type: array
                  items:
                    type: string
                    format: binary
                  example: []
                  description: Manifests for the new cluster. Each text becomes one key of a Secret, exactly as written.
                platform:
                  type: array
                  items:
                    type: string
                    format: binary
                  example: []
                  description: Manifests for the new cluster's namespace in the management cluster.
              required:
                - files
      responses:
        "200":
          description: The report, also when the verdict is bad. `format` and `Accept` give it in other forms than JSON.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ClusterProfilesBuildReport"
        "400":
          description: The body is empty or unreadable, or an option is wrong.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: The token or the proof is missing or wrong.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: A limit was exceeded. `detail` names it.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "415":
          description: The body has a `Content-Encoding`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "422":
          description: There is nothing to do, or no single result for `format=raw`. With `failOn`, this status carries the report.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "429":
          description: There were too many requests. See `Retry-After`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: Any other problem.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/check:
    post:
      operationId: check
      summary: Check a whole repository
      description: Runs every check that needs no options over all files, and gives one verdict per manifest. A file that does not parse costs only itself. Helm templates, values files, SOPS files and kustomize patches are passed over. The filters narrow `results` and `findings`, never `ok` or `summary`.
      tags:
        - check
      security:
        - bearer: []
        - {}
      parameters:
        - schema:
            type: array
            items:
              type: string
            description: Globs such as `clusters/*`. Each matching folder is a cluster of its own, which also sees all other files.
          required: false
          description: Globs such as `clusters/*`. Each matching folder is a cluster of its own, which also sees all other files.
          name: scopes
          in: query
        - schema:
            type: array
            items:
              type: string
            description: Globs of files and folders to leave out.
          required: false
          description: Globs of files and folders to leave out.
          name: exclude
          in: query
        - schema:
            type: boolean
            description: Judge what kustomize builds, in place of the files that it reads. Only the command can do that.
          required: false
          description: Judge what kustomize builds, in place of the files that it reads. Only the command can do that.
          name: render
          in: query
        - schema:
            type: boolean
            description: Also give the API server's verdict on every other kind whose schema is known, such as Deployments.
          required: false
          description: Also give the API server's verdict on every other kind whose schema is known, such as Deployments.
          name: allKinds
          in: query
        - schema:
            type: string
            enum:
              - Strict
              - Warn
            description: Whether a field that the schema lacks is an error, as it is for kubectl, or a warning. Strict by default.
          required: false
          description: Whether a field that the schema lacks is an error, as it is for kubectl, or a warning. Strict by default.
          name: fieldValidation
          in: query
        - schema:
            type: array
            items:
              type: string
              enum:
                - fixes
            description: "`fixes` adds `fix` to each finding that has a remedy. SARIF always has them."
          required: false
          description: "`fixes` adds `fix` to each finding that has a remedy. SARIF always has them."
          name: include
          in: query
        - schema:
            type: array
            items:
              type: string
            description: Show only these kinds.
          required: false
          description: Show only these kinds.
          name: kinds
          in: query
        - schema:
            type: array
            items:
              type: string
            description: Show only these namespaces. They take `*`.
          required: false
          description: Show only these namespaces. They take `*`.
          name: namespaces
          in: query
        - schema:
            type: array
            items:
              type: string
            description: Show only these names. They take `*`.
          required: false
          description: Show only these names. They take `*`.
          name: names
          in: query
        - schema:
            type: array
            items:
              type: string
              enum:
                - valid
                - invalid
                - pending
                - skipped
            description: Show only manifests with these verdicts.
          required: false
          description: Show only manifests with these verdicts.
          name: verdicts
          in: query
        - schema:
            type: array
            items:
              $ref: "#/components/schemas/Severity"
            description: Show only findings of these severities, and the manifests that have one.
          required: false
          description: Show only findings of these severities, and the manifests that have one.
          name: severities
          in: query
        - schema:
            type: array
            items:
              type: string
            description: Show only findings of these rules, and the manifests that have one.
          required: false
          description: Show only findings of these rules, and the manifests that have one.
          name: rules
          in: query
        - schema:
            type: string
            enum:
              - json
              - yaml
              - text
              - markdown
              - sarif
              - gitlab
              - junit
              - openreports
              - raw
            description: The form of the reply. `raw` is the bare product, such as the patch or the values, for a pipe.
          required: false
          description: The form of the reply. `raw` is the bare product, such as the patch or the values, for a pipe.
          name: format
          in: query
        - schema:
            type: string
            enum:
              - error
              - warning
            description: Answer with status 422 when a finding is at least this severe. The report stays the same.
          required: false
          description: Answer with status 422 when a finding is at least this severe. The report stays the same.
          name: failOn
          in: query
        - schema:
            type: array
            items:
              type: string
            description: Rule ids whose findings are dropped before `ok` is decided.
          required: false
          description: Rule ids whose findings are dropped before `ok` is decided.
          name: ignore
          in: query
        - schema:
            type: boolean
            description: Masks the site context's credentials, and on `/v1/ssp/*` the request's too. On by default for `text` and `markdown`.
          required: false
          description: Masks the site context's credentials, and on `/v1/ssp/*` the request's too. On by default for `text` and `markdown`.
          name: redact
          in: query
        - schema:
            type: string
            maxLength: 1024
            description: The name of a plain body, for the locations of findings.
          required: false
          description: The name of a plain body, for the locations of findings.
          name: filename
          in: query
        - schema:
            type: boolean
            description: "`false` leaves the site context out."
          required: false
          description: "`false` leaves the site context out."
          name: context
          in: query
        - schema:
            type: string
            description: The scope of the site context to use, such as `clusters/prod` or just `prod`. Without it, only its shared files count.
          required: false
          description: The scope of the site context to use, such as `clusters/prod` or just `prod`. Without it, only its shared files count.
          name: scope
          in: query
      requestBody:
        description: Manifests as they are (a YAML stream, JSON objects, a List), an envelope, or a form with files.
        content:
          application/json:
            example:
              render: false
              files:
                - name: .lotse.yaml
                  content: |
                    # The options of "lotse check" and "lotse fix" for this repository.
                    scopes: [clusters/*]
                    allKinds: true
                    render: true
                - name: apps/web/deployment.yaml
                  content: |
                    apiVersion: apps/v1
                    kind: Deployment
                    metadata:
                      name: web
                    spec:
                      selector:
                        matchLabels: {app: web}
                      template:
                        metadata:
                          labels: {app: web}
                        spec:
                          containers:
                            - name: web
                              image: registry.example.com/shop/web:1.4.0
                              env:
                                - name: WORKERS
                                  value: "2"
                - name: apps/web/kustomization.yaml
                  content: |
                    # A base. Each cluster includes it, and may patch it.
                    apiVersion: kustomize.config.k8s.io/v1beta1
                    kind: Kustomization
                    namespace: shop
                    resources:
                      - deployment.yaml
                - name: base/ingress-service.yaml
                  content: |
                    apiVersion: ops.shturval.tech/v1beta2
                    kind: ShturvalServiceConfig
                    metadata:
                      name: ingress
                    spec:
                      mode: auto
                      chart: ingress
                      version: "4.11.0"
                      namespace: ingress
                      reponame: platform
                      customvalues:
                        controller:
                          replicaCount: 1
                - name: base/memcached-class.yaml
                  content: |
                    # Files outside clusters/ are seen by every cluster.
                    apiVersion: managed-services.deckhouse.io/v1alpha2
                    kind: MemcachedClass
                    metadata:
                      name: shop
                    spec:
                      sizingPolicies:
                        - cores: {min: 1, max: 4}
                          memory: {min: 256Mi, max: 8Gi, step: 256Mi}
                      topology:
                        allowedTopologies: [Ignored]
                        defaultTopology: Ignored
                      configuration: {threads: 4, maxConnections: 1024, maxItemSize: 1Mi, slabMinSize: Short, lockMemory: false}
                      overridableConfiguration: [maxItemSize]
                      validations:
                        - message: an item may take half of the memory at most
                          rule: configuration.maxItemSize <= (instance.memory.size / 2)
                        - message: the largest item must be 512Ki or more
                          rule: configuration.maxItemSize >= (1024 * 512)
                        - message: the largest item must be a multiple of 512Ki
                          rule: (configuration.maxItemSize % (1024 * 512)) == 0
                - name: charts/shop/Chart.yaml
                  content: |
                    apiVersion: v2
                    name: shop
                    version: 1.0.0
                - name: charts/shop/templates/service.yaml
                  content: |
                    apiVersion: v1
                    kind: Service
                    metadata:
                      name: {{ .Release.Name }}
                    spec:
                      selector:
                        app: shop
                      ports:
                        - name: http
                          port: {{ .Values.port }}
                        {{- if .Values.metrics }}
                        - name: metrics
                          port: 9090
                        {{- end }}
                - name: charts/shop/values.yaml
                  content: |
                    port: 8080
                    metrics: true
                - name: clusters/prod/branch-profile.yaml
                  content: |
                    apiVersion: cluster.shturval.tech/v1beta1
                    kind: ClusterProfile
                    metadata:
                      name: branch
                      namespace: kube-system
                    spec:
                      customManifests:
                        - deployPhase: postsscdeploy
                          platformManifestsSelector:
                            matchLabels:
                              cluster.shturval.tech/profile: platform-branch
                    ---
                    apiVersion: v1
                    kind: Secret
                    type: Opaque
                    metadata:
                      name: branch-inventory
                      namespace: kube-system
                      labels:
                        cluster.shturval.tech/manifest: profile
                        cluster.shturval.tech/profile: platform-branch
                    stringData:
                      inventory.yaml: |
                        apiVersion: v1
                        kind: ConfigMap
                        metadata:
                          name: {{ .ClusterName }}-inventory
                        data:
                          owner: retail
                - name: clusters/prod/cache.yaml
                  content: |
                    apiVersion: managed-services.deckhouse.io/v1alpha2
                    kind: Memcached
                    metadata:
                      name: sessions
                      namespace: shop
                    spec:
                      memcachedClassName: shop
                      type: Standalone
                      instance:
                        cpu:
                          cores: 4
                        memory:
                          size: 4Gi
                - name: clusters/prod/database.sops.yaml
                  content: |
                    # In the form that SOPS writes. The cipher text is made up, and decrypts to nothing.
                    apiVersion: v1
                    kind: Secret
                    metadata:
                      name: database
                      namespace: shop
                    stringData:
                      password: ENC[AES256_GCM,data:bm90IHJlYWw=,iv:bm90IHJlYWw=,tag:bm90IHJlYWw=,type:str]
                    sops:
                      lastmodified: "2026-01-01T00:00:00Z"
                      mac: ENC[AES256_GCM,data:bm90IHJlYWw=,iv:bm90IHJlYWw=,tag:bm90IHJlYWw=,type:str]
                      encrypted_regex: ^(data|stringData)$
                      version: 3.9.0
                - name: clusters/prod/ingress-patch.yaml
                  content: |
                    apiVersion: ops.shturval.tech/v1beta2
                    kind: ShturvalServicePatch
                    metadata:
                      name: ingress-size
                    spec:
                      shturvalServiceConfigName: ingress
                      patchOrder: 10100
                      customvalues:
                        controller:
                          replicaCount: 3
                - name: clusters/prod/k10.yaml
                  content: |
                    apiVersion: apik10.kasten.io/v1alpha1
                    kind: K10
                    metadata:
                      name: k10
                      namespace: kasten-io
                    spec:
                      resources:
                        jobs-svc:
                          jobs-svc:
                            requests:
                              cpu: 50m
                              memory: 512Mi
                - name: clusters/prod/kustomization.yaml
                  content: |
                    apiVersion: kustomize.config.k8s.io/v1beta1
                    kind: Kustomization
                    resources:
                      - ../../apps/web
                      - branch-profile.yaml
                      - cache.yaml
                      - database.sops.yaml
                      - ingress-patch.yaml
                      - k10.yaml
                      - operator.yaml
                    patches:
                      - path: more-workers.yaml
                - name: clusters/prod/more-workers.yaml
                  content: |
                    # This patch has a mistake for "lotse fix" to repair: the value of a variable must be text.
                    apiVersion: apps/v1
                    kind: Deployment
                    metadata:
                      name: web
                    spec:
                      template:
                        spec:
                          containers:
                            - name: web
                              env:
                                - name: BACKGROUND_WORKERS
                                  value: 8
                - name: clusters/prod/operator.yaml
                  content: |
                    apiVersion: operators.coreos.com/v1alpha1
                    kind: Subscription
                    metadata:
                      name: backup-operator
                      namespace: backup
                    spec:
                      name: backup-operator
                      channel: stable
                      source: certified-operators
                      sourceNamespace: openshift-marketplace
                      config:
                        nodeSelector:
                          node-role.kubernetes.io/infra: ""
                - name: clusters/stage/apps/cache.yaml
                  content: |
                    apiVersion: managed-services.deckhouse.io/v1alpha2
                    kind: Memcached
                    metadata:
                      name: sessions
                      namespace: shop
                    spec:
                      memcachedClassName: shop
                      type: Standalone
                      instance:
                        cpu:
                          cores: 1
                        memory:
                          size: 512Mi
                - name: clusters/stage/apps/kustomization.yaml
                  content: |
                    resources:
                      - cache.yaml
                - name: clusters/stage/ingress-patch.yaml
                  content: |
                    apiVersion: ops.shturval.tech/v1beta2
                    kind: ShturvalServicePatch
                    metadata:
                      name: ingress-size
                    spec:
                      shturvalServiceConfigName: ingress
                      patchOrder: 10100
                      customvalues:
                        controller:
                          replicaCount: 2
                - name: clusters/stage/kustomization.yaml
                  content: |
                    apiVersion: kustomize.config.k8s.io/v1beta1
                    kind: Kustomization
                    resources:
                      - ../../apps/web
                      - apps
                      - ingress-patch.yaml
                    patches:
                      - path: more-memory.yaml
                - name: clusters/stage/more-memory.yaml
                  content: |
                    apiVersion: managed-services.deckhouse.io/v1alpha2
                    kind: Memcached
                    metadata:
                      name: sessions
                      namespace: shop
                    spec:
                      instance:
                        memory:
                          size: 1Gi
            schema:
              $ref: "#/components/schemas/CheckRequest"
          application/yaml:
            example: |
              render: false
              files:
                - name: .lotse.yaml
                  content: |
                    # The options of "lotse check" and "lotse fix" for this repository.
                    scopes: [clusters/*]
                    allKinds: true
                    render: true
                - name: apps/web/deployment.yaml
                  content: |
                    apiVersion: apps/v1
                    kind: Deployment
                    metadata:
                      name: web
                    spec:
                      selector:
                        matchLabels: {app: web}
                      template:
                        metadata:
                          labels: {app: web}
                        spec:
                          containers:
                            - name: web
                              image: registry.example.com/shop/web:1.4.0
                              env:
                                - name: WORKERS
                                  value: "2"
                - name: apps/web/kustomization.yaml
                  content: |
                    # A base. Each cluster includes it, and may patch it.
                    apiVersion: kustomize.config.k8s.io/v1beta1
                    kind: Kustomization
                    namespace: shop
                    resources:
                      - deployment.yaml
                - name: base/ingress-service.yaml
                  content: |
                    apiVersion: ops.shturval.tech/v1beta2
                    kind: ShturvalServiceConfig
                    metadata:
                      name: ingress
                    spec:
                      mode: auto
                      chart: ingress
                      version: "4.11.0"
                      namespace: ingress
                      reponame: platform
                      customvalues:
                        controller:
                          replicaCount: 1
                - name: base/memcached-class.yaml
                  content: |
                    # Files outside clusters/ are seen by every cluster.
                    apiVersion: managed-services.deckhouse.io/v1alpha2
                    kind: MemcachedClass
                    metadata:
                      name: shop
                    spec:
                      sizingPolicies:
                        - cores: {min: 1, max: 4}
                          memory: {min: 256Mi, max: 8Gi, step: 256Mi}
                      topology:
                        allowedTopologies: [Ignored]
                        defaultTopology: Ignored
                      configuration: {threads: 4, maxConnections: 1024, maxItemSize: 1Mi, slabMinSize: Short, lockMemory: false}
                      overridableConfiguration: [maxItemSize]
                      validations:
                        - message: an item may take half of the memory at most
                          rule: configuration.maxItemSize <= (instance.memory.size / 2)
                        - message: the largest item must be 512Ki or more
                          rule: configuration.maxItemSize >= (1024 * 512)
                        - message: the largest item must be a multiple of 512Ki
                          rule: (configuration.maxItemSize % (1024 * 512)) == 0
                - name: charts/shop/Chart.yaml
                  content: |
                    apiVersion: v2
                    name: shop
                    version: 1.0.0
                - name: charts/shop/templates/service.yaml
                  content: |
                    apiVersion: v1
                    kind: Service
                    metadata:
                      name: {{ .Release.Name }}
                    spec:
                      selector:
                        app: shop
                      ports:
                        - name: http
                          port: {{ .Values.port }}
                        {{- if .Values.metrics }}
                        - name: metrics
                          port: 9090
                        {{- end }}
                - name: charts/shop/values.yaml
                  content: |
                    port: 8080
                    metrics: true
                - name: clusters/prod/branch-profile.yaml
                  content: |
                    apiVersion: cluster.shturval.tech/v1beta1
                    kind: ClusterProfile
                    metadata:
                      name: branch
                      namespace: kube-system
                    spec:
                      customManifests:
                        - deployPhase: postsscdeploy
                          platformManifestsSelector:
                            matchLabels:
                              cluster.shturval.tech/profile: platform-branch
                    ---
                    apiVersion: v1
                    kind: Secret
                    type: Opaque
                    metadata:
                      name: branch-inventory
                      namespace: kube-system
                      labels:
                        cluster.shturval.tech/manifest: profile
                        cluster.shturval.tech/profile: platform-branch
                    stringData:
                      inventory.yaml: |
                        apiVersion: v1
                        kind: ConfigMap
                        metadata:
                          name: {{ .ClusterName }}-inventory
                        data:
                          owner: retail
                - name: clusters/prod/cache.yaml
                  content: |
                    apiVersion: managed-services.deckhouse.io/v1alpha2
                    kind: Memcached
                    metadata:
                      name: sessions
                      namespace: shop
                    spec:
                      memcachedClassName: shop
                      type: Standalone
                      instance:
                        cpu:
                          cores: 4
                        memory:
                          size: 4Gi
                - name: clusters/prod/database.sops.yaml
                  content: |
                    # In the form that SOPS writes. The cipher text is made up, and decrypts to nothing.
                    apiVersion: v1
                    kind: Secret
                    metadata:
                      name: database
                      namespace: shop
                    stringData:
                      password: ENC[AES256_GCM,data:bm90IHJlYWw=,iv:bm90IHJlYWw=,tag:bm90IHJlYWw=,type:str]
                    sops:
                      lastmodified: "2026-01-01T00:00:00Z"
                      mac: ENC[AES256_GCM,data:bm90IHJlYWw=,iv:bm90IHJlYWw=,tag:bm90IHJlYWw=,type:str]
                      encrypted_regex: ^(data|stringData)$
                      version: 3.9.0
                - name: clusters/prod/ingress-patch.yaml
                  content: |
                    apiVersion: ops.shturval.tech/v1beta2
                    kind: ShturvalServicePatch
                    metadata:
                      name: ingress-size
                    spec:
                      shturvalServiceConfigName: ingress
                      patchOrder: 10100
                      customvalues:
                        controller:
                          replicaCount: 3
                - name: clusters/prod/k10.yaml
                  content: |
                    apiVersion: apik10.kasten.io/v1alpha1
                    kind: K10
                    metadata:
                      name: k10
                      namespace: kasten-io
                    spec:
                      resources:
                        jobs-svc:
                          jobs-svc:
                            requests:
                              cpu: 50m
                              memory: 512Mi
                - name: clusters/prod/kustomization.yaml
                  content: |
                    apiVersion: kustomize.config.k8s.io/v1beta1
                    kind: Kustomization
                    resources:
                      - ../../apps/web
                      - branch-profile.yaml
                      - cache.yaml
                      - database.sops.yaml
                      - ingress-patch.yaml
                      - k10.yaml
                      - operator.yaml
                    patches:
                      - path: more-workers.yaml
                - name: clusters/prod/more-workers.yaml
                  content: |
                    # This patch has a mistake for "lotse fix" to repair: the value of a variable must be text.
                    apiVersion: apps/v1
                    kind: Deployment
                    metadata:
                      name: web
                    spec:
                      template:
                        spec:
                          containers:
                            - name: web
                              env:
                                - name: BACKGROUND_WORKERS
                                  value: 8
                - name: clusters/prod/operator.yaml
                  content: |
                    apiVersion: operators.coreos.com/v1alpha1
                    kind: Subscription
                    metadata:
                      name: backup-operator
                      namespace: backup
                    spec:
                      name: backup-operator
                      channel: stable
                      source: certified-operators
                      sourceNamespace: openshift-marketplace
                      config:
                        nodeSelector:
                          node-role.kubernetes.io/infra: ""
                - name: clusters/stage/apps/cache.yaml
                  content: |
                    apiVersion: managed-services.deckhouse.io/v1alpha2
                    kind: Memcached
                    metadata:
                      name: sessions
                      namespace: shop
                    spec:
                      memcachedClassName: shop
                      type: Standalone
                      instance:
                        cpu:
                          cores: 1
                        memory:
                          size: 512Mi
                - name: clusters/stage/apps/kustomization.yaml
                  content: |
                    resources:
                      - cache.yaml
                - name: clusters/stage/ingress-patch.yaml
                  content: |
                    apiVersion: ops.shturval.tech/v1beta2
                    kind: ShturvalServicePatch
                    metadata:
                      name: ingress-size
                    spec:
                      shturvalServiceConfigName: ingress
                      patchOrder: 10100
                      customvalues:
                        controller:
                          replicaCount: 2
                - name: clusters/stage/kustomization.yaml
                  content: |
                    apiVersion: kustomize.config.k8s.io/v1beta1
                    kind: Kustomization
                    resources:
                      - ../../apps/web
                      - apps
                      - ingress-patch.yaml
                    patches:
                      - path: more-memory.yaml
                - name: clusters/stage/more-memory.yaml
                  content: |
                    apiVersion: managed-services.deckhouse.io/v1alpha2
                    kind: Memcached
                    metadata:
                      name: sessions
                      namespace: shop
                    spec:
                      instance:
                        memory:
                          size: 1Gi
            schema:
              type: string
          multipart/form-data:
            schema:
              type: object
              properties:
                files:
                  type: array
                  items:
                    type: string
                    format: binary
                  example: []
                  description: Each file part is a named file. Parts that are no files are options.
                previous:
                  type: array
                  items:
                    type: string
                    format: binary
                  example: []
                  description: The repository as it was, to catch changes that the cluster refuses. Adds `valueChanges`.
              required:
                - files
      responses:
        "200":
          description: The report, also when the verdict is bad. `format` and `Accept` give it in other forms than JSON.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/CheckReport"
        "400":
          description: The body is empty or unreadable, or an option is wrong.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: The token or the proof is missing or wrong.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: A limit was exceeded. `detail` names it.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "415":
          description: The body has a `Content-Encoding`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "422":
          description: There is nothing to do, or no single result for `format=raw`. With `failOn`, this status carries the report.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "429":
          description: There were too many requests. See `Retry-After`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: Any other problem.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/fix:
    post:
      operationId: fix
      summary: Repair what a check finds
      description: Checks the files as `/v1/check` does, and applies the fixes of the findings. A fix counts only if a new check shows that its finding went and no error came. Gives each changed file, and the findings that remain. Only the changed lines differ. The filters choose which findings are fixed. `raw` is a diff for `git apply`.
      tags:
        - check
      security:
        - bearer: []
        - {}
      parameters:
        - schema:
            type: array
            items:
              type: string
            description: Globs such as `clusters/*`. Each matching folder is a cluster of its own, which also sees all other files.
          required: false
          description: Globs such as `clusters/*`. Each matching folder is a cluster of its own, which also sees all other files.
          name: scopes
          in: query
        - schema:
            type: array
            items:
              type: string
            description: Globs of files and folders to leave out.
          required: false
          description: Globs of files and folders to leave out.
          name: exclude
          in: query
        - schema:
            type: boolean
            description: Judge what kustomize builds, in place of the files that it reads. Only the command can do that.
          required: false
          description: Judge what kustomize builds, in place of the files that it reads. Only the command can do that.
          name: render
          in: query
        - schema:
            type: boolean
            description: Also give the API server's verdict on every other kind whose schema is known, such as Deployments.
          required: false
          description: Also give the API server's verdict on every other kind whose schema is known, such as Deployments.
          name: allKinds
          in: query
        - schema:
            type: string
            enum:
              - Strict
              - Warn
            description: Whether a field that the schema lacks is an error, as it is for kubectl, or a warning. Strict by default.
          required: false
          description: Whether a field that the schema lacks is an error, as it is for kubectl, or a warning. Strict by default.
          name: fieldValidation
          in: query
        - schema:
            type: array
            items:
              type: string
            description: Show only these kinds.
          required: false
          description: Show only these kinds.
          name: kinds
          in: query
        - schema:
            type: array
            items:
              type: string
            description: Show only these namespaces. They take `*`.
          required: false
          description: Show only these namespaces. They take `*`.
          name: namespaces
          in: query
        - schema:
            type: array
            items:
              type: string
            description: Show only these names. They take `*`.
          required: false
          description: Show only these names. They take `*`.
          name: names
          in: query
        - schema:
            type: array
            items:
              type: string
              enum:
                - valid
                - invalid
                - pending
                - skipped
            description: Show only manifests with these verdicts.
          required: false
          description: Show only manifests with these verdicts.
          name: verdicts
          in: query
        - schema:
            type: array
            items:
              $ref: "#/components/schemas/Severity"
            description: Show only findings of these severities, and the manifests that have one.
          required: false
          description: Show only findings of these severities, and the manifests that have one.
          name: severities
          in: query
        - schema:
            type: array
            items:
              type: string
            description: Show only findings of these rules, and the manifests that have one.
          required: false
          description: Show only findings of these rules, and the manifests that have one.
          name: rules
          in: query
        - schema:
            type: boolean
            description: Also apply the fixes that make a choice, such as the nearest size.
          required: false
          description: Also apply the fixes that make a choice, such as the nearest size.
          name: unsafe
          in: query
        - schema:
            type: string
            enum:
              - json
              - yaml
              - text
              - markdown
              - sarif
              - gitlab
              - junit
              - openreports
              - raw
            description: The form of the reply. `raw` is the bare product, such as the patch or the values, for a pipe.
          required: false
          description: The form of the reply. `raw` is the bare product, such as the patch or the values, for a pipe.
          name: format
          in: query
        - schema:
            type: string
            enum:
              - error
              - warning
            description: Answer with status 422 when a finding is at least this severe. The report stays the same.
          required: false
          description: Answer with status 422 when a finding is at least this severe. The report stays the same.
          name: failOn
          in: query
        - schema:
            type: array
            items:
              type: string
            description: Rule ids whose findings are dropped before `ok` is decided.
          required: false
          description: Rule ids whose findings are dropped before `ok` is decided.
          name: ignore
          in: query
        - schema:
            type: boolean
            description: Masks the site context's credentials, and on `/v1/ssp/*` the request's too. On by default for `text` and `markdown`.
          required: false
          description: Masks the site context's credentials, and on `/v1/ssp/*` the request's too. On by default for `text` and `markdown`.
          name: redact
          in: query
        - schema:
            type: string
            maxLength: 1024
            description: The name of a plain body, for the locations of findings.
          required: false
          description: The name of a plain body, for the locations of findings.
          name: filename
          in: query
        - schema:
            type: boolean
            description: "`false` leaves the site context out."
          required: false
          description: "`false` leaves the site context out."
          name: context
          in: query
        - schema:
            type: string
            description: The scope of the site context to use, such as `clusters/prod` or just `prod`. Without it, only its shared files count.
          required: false
          description: The scope of the site context to use, such as `clusters/prod` or just `prod`. Without it, only its shared files count.
          name: scope
          in: query
      requestBody:
        description: Manifests as they are (a YAML stream, JSON objects, a List), an envelope, or a form with files.
        content:
          application/json:
            example:
              unsafe: true
              files:
                - name: class.yaml
                  content: |
                    apiVersion: managed-services.deckhouse.io/v1alpha2
                    kind: MemcachedClass
                    metadata:
                      name: standard
                    spec:
                      sizingPolicies:
                        - cores: { min: 1, max: 2 }
                          memory: { min: 256Mi, max: 2Gi, step: 256Mi }
                          coreFraction: ["10%", "25%", "50%"]
                        - cores: { min: 3, max: 8 }
                          memory: { min: 2Gi, max: 16Gi, step: 1Gi }
                          coreFraction: ["50%", "100%"]
                      topology:
                        allowedTopologies: [TransZonal, Ignored]
                        defaultTopology: TransZonal
                        allowedZones: [north, east, south]
                      configuration: { threads: 4, maxConnections: 2048, maxItemSize: 1Mi, slabMinSize: Medium, lockMemory: false }
                      overridableConfiguration: [maxItemSize, slabMinSize]
                      nodeSelector: { pool: cache }
                      validations:
                        - message: an item may take half of the memory at most
                          rule: configuration.maxItemSize <= instance.memory.size / 2
                        - message: maxItemSize must be a positive multiple of 512Ki
                          rule: configuration.maxItemSize > 0 && configuration.maxItemSize % 524288 == 0
                - name: instance.yaml
                  content: |
                    apiVersion: managed-services.deckhouse.io/v1alpha2
                    kind: Memcached
                    metadata:
                      name: sessions
                      namespace: shop
                    spec:
                      memcachedClassName: standard
                      type: Group
                      group:
                        size: 3
                      instance:
                        cpu:
                          cores: 2
                          coreFraction: "25%"
                        memory:
                          size: 3Gi
                      configuration:
                        maxItemSize: 512k
                        lockMemory: true
                - name: small-instance.yaml
                  content: |
                    apiVersion: managed-services.deckhouse.io/v1alpha2
                    kind: Memcached
                    metadata:
                      name: thumbnails
                      namespace: shop
                    spec:
                      memcachedClassName: default
                      type: Standalone
                      instance:
                        cpu:
                          cores: 2
                          coreFraction: "10%"
                        memory:
                          size: 512Mi
            schema:
              $ref: "#/components/schemas/FixRequest"
          application/yaml:
            example: |
              unsafe: true
              files:
                - name: class.yaml
                  content: |
                    apiVersion: managed-services.deckhouse.io/v1alpha2
                    kind: MemcachedClass
                    metadata:
                      name: standard
                    spec:
                      sizingPolicies:
                        - cores: { min: 1, max: 2 }
                          memory: { min: 256Mi, max: 2Gi, step: 256Mi }
                          coreFraction: ["10%", "25%", "50%"]
                        - cores: { min: 3, max: 8 }
                          memory: { min: 2Gi, max: 16Gi, step: 1Gi }
                          coreFraction: ["50%", "100%"]
                      topology:
                        allowedTopologies: [TransZonal, Ignored]
                        defaultTopology: TransZonal
                        allowedZones: [north, east, south]
                      configuration: { threads: 4, maxConnections: 2048, maxItemSize: 1Mi, slabMinSize: Medium, lockMemory: false }
                      overridableConfiguration: [maxItemSize, slabMinSize]
                      nodeSelector: { pool: cache }
                      validations:
                        - message: an item may take half of the memory at most
                          rule: configuration.maxItemSize <= instance.memory.size / 2
                        - message: maxItemSize must be a positive multiple of 512Ki
                          rule: configuration.maxItemSize > 0 && configuration.maxItemSize % 524288 == 0
                - name: instance.yaml
                  content: |
                    apiVersion: managed-services.deckhouse.io/v1alpha2
                    kind: Memcached
                    metadata:
                      name: sessions
                      namespace: shop
                    spec:
                      memcachedClassName: standard
                      type: Group
                      group:
                        size: 3
                      instance:
                        cpu:
                          cores: 2
                          coreFraction: "25%"
                        memory:
                          size: 3Gi
                      configuration:
                        maxItemSize: 512k
                        lockMemory: true
                - name: small-instance.yaml
                  content: |
                    apiVersion: managed-services.deckhouse.io/v1alpha2
                    kind: Memcached
                    metadata:
                      name: thumbnails
                      namespace: shop
                    spec:
                      memcachedClassName: default
                      type: Standalone
                      instance:
                        cpu:
                          cores: 2
                          coreFraction: "10%"
                        memory:
                          size: 512Mi
            schema:
              type: string
          multipart/form-data:
            schema:
              type: object
              properties:
                files:
                  type: array
                  items:
                    type: string
                    format: binary
                  example: []
                  description: Each file part is a named file. Parts that are no files are options.
                previous:
                  type: array
                  items:
                    type: string
                    format: binary
                  example: []
                  description: The repository as it was, to catch changes that the cluster refuses. Adds `valueChanges`.
              required:
                - files
      responses:
        "200":
          description: The report, also when the verdict is bad. `format` and `Accept` give it in other forms than JSON.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/FixReport"
        "400":
          description: The body is empty or unreadable, or an option is wrong.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: The token or the proof is missing or wrong.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: A limit was exceeded. `detail` names it.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "415":
          description: The body has a `Content-Encoding`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "422":
          description: There is nothing to do, or no single result for `format=raw`. With `failOn`, this status carries the report.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "429":
          description: There were too many requests. See `Retry-After`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: Any other problem.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/results:
    get:
      operationId: results
      summary: Verdicts on the site context
      description: What `/v1/check` says of the site context, for a portal. JSON and YAML come in pages, each with the findings of its own manifests. Send the `ETag` back as `If-None-Match` to get a 304 while nothing has changed.
      tags:
        - check
      security:
        - bearer: []
        - {}
      parameters:
        - schema:
            type: boolean
            description: Also give the API server's verdict on every other kind whose schema is known, such as Deployments.
          required: false
          description: Also give the API server's verdict on every other kind whose schema is known, such as Deployments.
          name: allKinds
          in: query
        - schema:
            type: string
            enum:
              - Strict
              - Warn
            description: Whether a field that the schema lacks is an error, as it is for kubectl, or a warning. Strict by default.
          required: false
          description: Whether a field that the schema lacks is an error, as it is for kubectl, or a warning. Strict by default.
          name: fieldValidation
          in: query
        - schema:
            type: array
            items:
              type: string
            description: Show only these kinds.
          required: false
          description: Show only these kinds.
          name: kinds
          in: query
        - schema:
            type: array
            items:
              type: string
            description: Show only these namespaces. They take `*`.
          required: false
          description: Show only these namespaces. They take `*`.
          name: namespaces
          in: query
        - schema:
            type: array
            items:
              type: string
            description: Show only these names. They take `*`.
          required: false
          description: Show only these names. They take `*`.
          name: names
          in: query
        - schema:
            type: array
            items:
              type: string
              enum:
                - valid
                - invalid
                - pending
                - skipped
            description: Show only manifests with these verdicts.
          required: false
          description: Show only manifests with these verdicts.
          name: verdicts
          in: query
        - schema:
            type: array
            items:
              $ref: "#/components/schemas/Severity"
            description: Show only findings of these severities, and the manifests that have one.
          required: false
          description: Show only findings of these severities, and the manifests that have one.
          name: severities
          in: query
        - schema:
            type: array
            items:
              type: string
            description: Show only findings of these rules, and the manifests that have one.
          required: false
          description: Show only findings of these rules, and the manifests that have one.
          name: rules
          in: query
        - schema:
            type: integer
            minimum: 1
            description: "The results on one page of JSON or YAML: 100 by default."
          required: false
          description: "The results on one page of JSON or YAML: 100 by default."
          name: limit
          in: query
        - schema:
            type: string
            description: The `nextCursor` of the page before.
          required: false
          description: The `nextCursor` of the page before.
          name: cursor
          in: query
        - schema:
            type: string
            enum:
              - json
              - yaml
              - text
              - markdown
              - sarif
              - gitlab
              - junit
              - openreports
              - raw
            description: The form of the reply. `raw` is the bare product, such as the patch or the values, for a pipe.
          required: false
          description: The form of the reply. `raw` is the bare product, such as the patch or the values, for a pipe.
          name: format
          in: query
        - schema:
            type: string
            enum:
              - error
              - warning
            description: Answer with status 422 when a finding is at least this severe. The report stays the same.
          required: false
          description: Answer with status 422 when a finding is at least this severe. The report stays the same.
          name: failOn
          in: query
        - schema:
            type: array
            items:
              type: string
            description: Rule ids whose findings are dropped before `ok` is decided.
          required: false
          description: Rule ids whose findings are dropped before `ok` is decided.
          name: ignore
          in: query
        - schema:
            type: boolean
            description: Masks the site context's credentials, and on `/v1/ssp/*` the request's too. On by default for `text` and `markdown`.
          required: false
          description: Masks the site context's credentials, and on `/v1/ssp/*` the request's too. On by default for `text` and `markdown`.
          name: redact
          in: query
        - schema:
            type: string
            description: The scope of the site context to use, such as `clusters/prod` or just `prod`. Without it, only its shared files count.
          required: false
          description: The scope of the site context to use, such as `clusters/prod` or just `prod`. Without it, only its shared files count.
          name: scope
          in: query
      responses:
        "200":
          description: The report, also when the verdict is bad. `format` and `Accept` give it in other forms than JSON.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ResultsReport"
        "304":
          description: Nothing has changed since the `ETag` in `If-None-Match`.
        "400":
          description: The body is empty or unreadable, or an option is wrong.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: The token or the proof is missing or wrong.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: There is no such thing.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "429":
          description: There were too many requests. See `Retry-After`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: Any other problem.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/context:
    get:
      operationId: context
      tags:
        - check
      security:
        - bearer: []
        - {}
      summary: The state of the site context
      description: Its revision, whether a reload failed, and the verdicts of each scope in numbers.
      responses:
        "200":
          description: The state.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ContextState"
        "401":
          description: The token or the proof is missing or wrong.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: There is no such thing.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "429":
          description: There were too many requests. See `Retry-After`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: Any other problem.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/chat:
    post:
      operationId: chat
      tags:
        - chat
      security:
        - bearer: []
        - {}
      summary: Answer a chat message
      description: "For a team's own bot: text in, short Markdown out. A message that is not understood gets help."
      requestBody:
        content:
          application/json:
            example:
              text: rule memcached-sizing
            schema:
              $ref: "#/components/schemas/ChatRequest"
      responses:
        "200":
          description: The reply.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ChatReply"
        "400":
          description: The body is empty or unreadable, or an option is wrong.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: The token or the proof is missing or wrong.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: A limit was exceeded. `detail` names it.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "429":
          description: There were too many requests. See `Retry-After`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: Any other problem.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/chat/slack:
    post:
      tags:
        - chat
      security: []
      operationId: chatSlack
      summary: Slack's slash command
      description: Slack signs each request with `LOTSE_SLACK_SIGNING_SECRET`. While that is not set, this is a 404.
      parameters:
        - schema:
            type: string
          required: true
          name: x-slack-signature
          in: header
        - schema:
            type: string
          required: true
          name: x-slack-request-timestamp
          in: header
      requestBody:
        content:
          application/x-www-form-urlencoded:
            example:
              text: help
            schema:
              type: object
              properties:
                text:
                  type: string
              required:
                - text
      responses:
        "200":
          description: The reply in the platform's own form, or an empty body where none is due.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
        "401":
          description: The token or the proof is missing or wrong.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: There is no such thing.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: A limit was exceeded. `detail` names it.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "429":
          description: There were too many requests. See `Retry-After`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: Any other problem.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/chat/mattermost:
    post:
      tags:
        - chat
      security: []
      operationId: chatMattermost
      summary: Mattermost's slash command
      description: "The field `token`, or `Authorization: Token`, must be one of `LOTSE_MATTERMOST_TOKEN`. Unset, this is a 404."
      requestBody:
        content:
          application/x-www-form-urlencoded:
            example:
              text: help
            schema:
              type: object
              properties:
                text:
                  type: string
                token:
                  type: string
              required:
                - text
      responses:
        "200":
          description: The reply in the platform's own form, or an empty body where none is due.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
        "401":
          description: The token or the proof is missing or wrong.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: There is no such thing.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: A limit was exceeded. `detail` names it.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "429":
          description: There were too many requests. See `Retry-After`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: Any other problem.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/chat/telegram:
    post:
      tags:
        - chat
      security: []
      operationId: chatTelegram
      summary: A Telegram bot's webhook
      description: The header must be `LOTSE_TELEGRAM_SECRET`, and only chats in `LOTSE_TELEGRAM_CHATS` get an answer.
      parameters:
        - schema:
            type: string
          required: true
          name: x-telegram-bot-api-secret-token
          in: header
      requestBody:
        content:
          application/json:
            example:
              message:
                chat:
                  id: -100
                text: /lotse help
            schema:
              type: object
              additionalProperties: {}
      responses:
        "200":
          description: The reply in the platform's own form, or an empty body where none is due.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
        "401":
          description: The token or the proof is missing or wrong.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: There is no such thing.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: A limit was exceeded. `detail` names it.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "429":
          description: There were too many requests. See `Retry-After`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: Any other problem.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/admission/{secret}/validate:
    post:
      tags:
        - admission
      security: []
      operationId: admissionValidate
      summary: The validating webhook
      description: Checks the object against the site context, and warns. With `LOTSE_ADMISSION_MODE=enforce`, new errors deny.
      parameters:
        - schema:
            type: string
            description: "`LOTSE_ADMISSION_SECRET`. While that is not set, this is a 404."
          required: true
          description: "`LOTSE_ADMISSION_SECRET`. While that is not set, this is a 404."
          name: secret
          in: path
      requestBody:
        content:
          application/json:
            example:
              apiVersion: admission.k8s.io/v1
              kind: AdmissionReview
              request:
                uid: 0b1e5f3c
                operation: CREATE
                object:
                  apiVersion: managed-services.deckhouse.io/v1alpha2
                  kind: Memcached
                  metadata:
                    name: sessions
                    namespace: shop
                  spec:
                    memcachedClassName: default
                    instance:
                      cpu:
                        cores: 64
                      memory:
                        size: 1Gi
            schema:
              $ref: "#/components/schemas/AdmissionReviewRequest"
      responses:
        "200":
          description: The review, answered.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/AdmissionReviewResponse"
        "400":
          description: The body is empty or unreadable, or an option is wrong.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: The token or the proof is missing or wrong.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: There is no such thing.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: A limit was exceeded. `detail` names it.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "429":
          description: There were too many requests. See `Retry-After`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: Any other problem.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/admission/{secret}/mutate:
    post:
      tags:
        - admission
      security: []
      operationId: admissionMutate
      summary: The mutating webhook
      description: Applies the site context's OperatorResources to a CSV, or to a Deployment of a ClusterExtension.
      parameters:
        - schema:
            type: string
            description: "`LOTSE_ADMISSION_SECRET`. While that is not set, this is a 404."
          required: true
          description: "`LOTSE_ADMISSION_SECRET`. While that is not set, this is a 404."
          name: secret
          in: path
      requestBody:
        content:
          application/json:
            example:
              apiVersion: admission.k8s.io/v1
              kind: AdmissionReview
              request:
                uid: 0b1e5f3c
                operation: CREATE
                object:
                  apiVersion: managed-services.deckhouse.io/v1alpha2
                  kind: Memcached
                  metadata:
                    name: sessions
                    namespace: shop
                  spec:
                    memcachedClassName: default
                    instance:
                      cpu:
                        cores: 64
                      memory:
                        size: 1Gi
            schema:
              $ref: "#/components/schemas/AdmissionReviewRequest"
      responses:
        "200":
          description: The review, answered.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/AdmissionReviewResponse"
        "400":
          description: The body is empty or unreadable, or an option is wrong.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "401":
          description: The token or the proof is missing or wrong.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: There is no such thing.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "413":
          description: A limit was exceeded. `detail` names it.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "429":
          description: There were too many requests. See `Retry-After`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: Any other problem.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/rules:
    get:
      tags:
        - about
      security: []
      operationId: listRules
      summary: List the rules
      description: Every rule that a finding can name, with its remedy and what it is based on.
      responses:
        "200":
          description: The catalogue.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Rules"
        "429":
          description: There were too many requests. See `Retry-After`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: Any other problem.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/rules/{id}:
    get:
      tags:
        - about
      security: []
      operationId: getRule
      summary: Look up a rule
      description: The rule that a finding names in its `rule` field.
      parameters:
        - schema:
            type: string
            example: memcached-sizing
          required: true
          name: id
          in: path
      responses:
        "200":
          description: The rule.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Rule"
        "404":
          description: There is no such thing.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "429":
          description: There were too many requests. See `Retry-After`.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: Any other problem.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /healthz:
    get:
      tags:
        - about
      security: []
      operationId: health
      summary: See that Lotse is up
      description: For probes. It needs no token.
      responses:
        "200":
          description: Lotse is up.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Health"
        default:
          description: Any other problem.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
webhooks: {}
