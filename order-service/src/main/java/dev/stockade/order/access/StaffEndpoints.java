package dev.stockade.order.access;

import dev.stockade.support.Inputs;
import dev.stockade.support.Page;
import dev.stockade.support.Paging;
import dev.stockade.support.access.Role;
import dev.stockade.support.servlet.Actor;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
record StaffEndpoints(Staff staff) {

    record PersonForm(String email, String role) {

        PersonForm {
            email = Inputs.email("email", email);
        }
    }

    record RoleForm(String role) {}

    @PostMapping("/api/admin/staff")
    @ResponseStatus(HttpStatus.CREATED)
    Staff.Person add(Actor actor, @RequestBody PersonForm form) {
        return staff.add(actor, form.email(), Role.parse(form.role()));
    }

    @GetMapping("/api/admin/staff")
    Page<Staff.Person> list(Paging paging) {
        return staff.list(paging);
    }

    @PatchMapping("/api/admin/staff/{id}")
    Staff.Person changeRole(Actor actor, @PathVariable String id, @RequestBody RoleForm form) {
        return staff.changeRole(actor, Inputs.opaqueId(id), Role.parse(form.role()));
    }

    @DeleteMapping("/api/admin/staff/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void remove(Actor actor, @PathVariable String id) {
        staff.remove(actor, Inputs.opaqueId(id));
    }
}
